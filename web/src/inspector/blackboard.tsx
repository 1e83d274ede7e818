// The keys, which can be typed into while the world is live.
import { type ReactNode, useId, useState } from 'react';
import type { Mind, Tree } from '../link/protocol.ts';
import type { Session } from '../link/session.ts';
import { brief } from './wording.ts';

interface FieldProps {
  declared: Tree['keys'][number];
  value: string;
  /** Absent if it cannot be edited. */
  onCommit?: (text: string) => void;
}

function Field({ declared, value, onCommit }: FieldProps): ReactNode {
  // While somebody types, the world's value must not replace their text.
  const [draft, setDraft] = useState<string | null>(null);
  const listId = useId();
  const choices = declared.type === 'bool' ? ['true', 'false'] : declared.choices;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (draft !== null) onCommit?.(draft);
        event.currentTarget.querySelector('input')?.blur();
      }}
    >
      <input
        type="text"
        aria-label={declared.name}
        placeholder="unset"
        title={value}
        list={choices.length > 0 ? listId : undefined}
        readOnly={!onCommit}
        spellCheck={false}
        maxLength={1000}
        value={draft ?? (value === 'unset' ? '' : brief(value))}
        onFocus={(event) => {
          if (onCommit) setDraft(value === 'unset' ? '' : value);
          event.target.select();
        }}
        onChange={(event) => setDraft(event.target.value)}
        onBlur={() => setDraft(null)}
        onKeyDown={(event) => event.key === 'Escape' && event.currentTarget.blur()}
      />
      <datalist id={listId}>
        {choices.map((choice) => (
          <option key={choice} value={choice} />
        ))}
      </datalist>
    </form>
  );
}

export function Blackboard({
  session,
  tree,
  mind,
}: {
  session: Session;
  tree: Tree | undefined;
  mind: Mind;
}): ReactNode {
  if (!tree || tree.keys.length === 0) return <p className="empty">It has no keys.</p>;
  const { isLive } = session.transport;
  const commit = (key: string) => (text: string) => {
    session.dismissErrors();
    session.send({ type: 'edit', edit: { entity: mind.name, key, text } });
  };
  return (
    <>
      <p className="empty">
        {isLive ? 'Type a value and press Enter. An empty one unsets the key.' : 'The past cannot be edited.'}
      </p>
      <table className="sheet keys-table">
        <tbody>
          {tree.keys.map((declared, index) => (
            <tr key={declared.name}>
              <th>{declared.name}</th>
              <td className="dim">{declared.type}</td>
              <td>
                <Field
                  declared={declared}
                  value={mind.keys[index] ?? ''}
                  onCommit={isLive ? commit(declared.name) : undefined}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
