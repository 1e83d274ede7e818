// A tree's blackboard, as a table.
import { Fragment, type ReactNode } from 'react';
import type { Diagnostic } from '../../link/answers.ts';
import type { Desk } from '../desk.ts';
import type { Draft } from '../draft.ts';
import { setField } from '../graph/commands.ts';
import { blackboardOf, dialectOf, infoOf, keysUsedIn, mainTreeOf, type Registry, unusedName } from '../graph/trees.ts';
import { removal } from '../text/splice.ts';
import { attributeOf, childrenOf, type Element, everyElement } from '../text/xml.ts';
import { insert, markup } from '../text/xml_edits.ts';
import { Causes, Input, Remove } from './fields.tsx';

const types = ['bool', 'integer', 'number', 'vector', 'agent', 'name', 'enum', 'place', 'record'];
/** Every flow graph has these. */
const pulseKeys = ['agent', 'value'];

interface Props {
  desk: Desk;
  draft: Draft;
  tree: Element;
  blamed: Map<string, Diagnostic[]>;
}

/** The keys that ports name, each with the narrowest type that those ports take. */
function usedKeys(nodes: Registry, tree: Element): Map<string, string> {
  const used = new Map<string, string[]>();
  for (const node of everyElement(tree)) {
    for (const { name, port } of keysUsedIn(node)) {
      const taken = infoOf(nodes, node)?.ports.find((one) => one.name === port)?.types ?? types;
      if (taken.length < (used.get(name)?.length ?? Number.POSITIVE_INFINITY)) used.set(name, taken);
    }
  }
  const pick = (taken: string[]): string =>
    taken.join() === 'vector,agent' ? 'place' : taken.length > 2 ? 'bool' : (taken.at(-1) ?? 'bool');
  return new Map([...used].flatMap(([name, taken]) => (name.includes('.') ? [] : [[name, pick(taken)]])));
}

/** Into `holder`, or a new blackboard. The selection is dropped, since paths move. */
function declare(draft: Draft, tree: Element, holder: Element | undefined, keys: [string, string][]): void {
  const lines = keys.map(([name, type]) => markup('Key', { name, type }));
  draft.editXml((holder ?? tree).path, (text, at) => {
    if (holder) return [insert(text, at, 'inside', lines.join('\n'))];
    const board = `<Blackboard>\n  ${lines.join('\n  ')}\n</Blackboard>`;
    if (at.parent && at === mainTreeOf(at.parent)) return [insert(text, at, 'before', board)];
    return [insert(text, at.children[0] ?? at, at.children[0] ? 'before' : 'inside', board)];
  });
  draft.select(null);
}

function Keys({ holder, depth, ...props }: Props & { holder: Element; depth: number }): ReactNode {
  const { draft, tree, blamed } = props;
  const keys = childrenOf(holder, 'Key');
  return keys.map((key) => {
    const [name, type] = [attributeOf(key, 'name'), attributeOf(key, 'type')];
    const bound = (attribute: string) => ({
      label: `Key's ${attribute}`,
      value: attributeOf(key, attribute),
      onChange: (value: string) => setField(draft, key.path, attribute, value),
      onDone: () => draft.endBurst(),
    });
    const values = attributeOf(key, 'values').split(/\s+/).filter(Boolean);
    const memberName = unusedName(
      'member',
      key.children.map((one) => attributeOf(one, 'name')),
    );
    return (
      <Fragment key={key.path}>
        <div className="key">
          <span style={{ paddingLeft: 16 * depth }}>
            <Input {...bound('name')} isRequired />
          </span>
          <Input {...bound('type')} isRequired choices={types} />
          <span className="line">
            {(type === 'enum' || values.length > 0) && <Input {...bound('values')} fallback="its names: calm tense" />}
            {type === 'record' ? (
              <button type="button" onClick={() => declare(draft, tree, key, [[memberName, 'number']])}>
                Add a member
              </button>
            ) : (
              <Input {...bound('default')} fallback="unset" choices={type === 'bool' ? ['true', 'false'] : values} />
            )}
          </span>
          <Remove what={name} onClick={() => draft.editXml(key.path, (text, one) => [removal(text, one)])} />
        </div>
        <Causes diagnostics={blamed.get(key.path)} />
        <Keys {...props} holder={key} depth={depth + 1} />
      </Fragment>
    );
  });
}

export function KeysForm(props: Props): ReactNode {
  const { desk, draft, tree, blamed } = props;
  const board = blackboardOf(tree);
  const names = childrenOf(board, 'Key').map((key) => attributeOf(key, 'name'));
  const isFlow = dialectOf(tree) === 'flow';
  const known = isFlow ? [...names, ...pulseKeys] : names;
  const missing = [...usedKeys(desk.nodes, tree)].filter(([name]) => !known.includes(name));
  return (
    <section className="sheet-form" aria-label="Blackboard">
      <h2>The keys of {attributeOf(tree, 'ID') || draft.name}</h2>
      <p className="dim">
        {board || isFlow
          ? 'It may use only these keys, with these types.'
          : 'It declares none, so its keys are inferred from their uses. Once it declares one, it must declare all.'}
      </p>
      {board && (
        <>
          <div className="key dim">
            <span>Name</span>
            <span>Type</span>
            <span>Default</span>
          </div>
          <Keys {...props} holder={board} depth={0} />
          <Causes diagnostics={blamed.get(board.path)} />
        </>
      )}
      <div className="line wraps">
        <button type="button" onClick={() => declare(draft, tree, board, [[unusedName('key', names), 'bool']])}>
          Add a key
        </button>
        {missing.length > 0 && (
          <button type="button" onClick={() => declare(draft, tree, board, missing)}>
            Declare {missing.map(([name]) => name).join(', ')}
          </button>
        )}
      </div>
    </section>
  );
}
