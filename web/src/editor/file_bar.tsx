// The bar above the editor: which file, which face of it, undoing and saving.
import { type ReactNode, useState } from 'react';
import type { FileEntry } from '../link/answers.ts';
import type { Desk, Tab } from './desk.ts';
import { newQuery } from './forms/query_form.tsx';
import { markup } from './text/xml_edits.ts';

const headings: Record<FileEntry['kind'], string> = {
  behavior: 'Behaviours',
  queries: 'Queries',
  script: 'Scripts',
  scenario: 'Scenario',
  level: 'Level',
  table: 'Tables',
};

const blanks = {
  Tree: (name: string) => `<root BTCPP_format="4">\n  ${markup('BehaviorTree', { ID: name })}\n</root>\n`,
  'Flow graph': () => '<FlowGraph>\n  <Start name="start"/>\n</FlowGraph>\n',
  Queries: (name: string) => `[[queries]]\n${newQuery(name).join('\n')}\n`,
};
type Blank = keyof typeof blanks;

function NewFile({ desk, close }: { desk: Desk; close: () => void }): ReactNode {
  const [typed, setTyped] = useState('');
  const [blank, setBlank] = useState<Blank>('Tree');
  const stem = typed.trim().replace(/\.(xml|toml)$/, '');
  const name = `${stem}.${blank === 'Queries' ? 'toml' : 'xml'}`;
  const isTaken = desk.drafts.has(name) || desk.listing.files.some((file) => file.name === name);
  const isPlain = /^[\p{L}\d_][\p{L}\d_ -]*$/u.test(stem);
  return (
    <form
      className="new-file"
      onSubmit={(event) => {
        event.preventDefault();
        desk.create(name, blank === 'Queries' ? 'queries' : 'behavior', blanks[blank](stem));
        close();
      }}
    >
      <div className="line">
        <select aria-label="Kind" value={blank} onChange={(event) => setBlank(event.target.value as Blank)}>
          {Object.keys(blanks).map((one) => (
            <option key={one}>{one}</option>
          ))}
        </select>
        <input
          ref={focus}
          type="text"
          aria-label="File name"
          placeholder="Its name"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <button type="submit" className="primary" disabled={isTaken || !isPlain}>
          Create
        </button>
      </div>
      {isTaken && <small>{name} exists.</small>}
      {stem && !isPlain && <small>A name has letters, digits, spaces, - and _.</small>}
    </form>
  );
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}

export function tabsOf({ draft, session }: Desk): Map<Tab, string> {
  const tabs = new Map<Tab, string>();
  if (draft?.kind === 'behavior') tabs.set('main', 'Graph');
  if (draft?.kind === 'queries') tabs.set('main', 'Form');
  if (draft?.kind === 'behavior' && /^(root|FlowGraph)$/.test(draft.xml.root?.tag ?? ''))
    tabs.set('keys', 'Blackboard');
  if (draft) tabs.set('text', 'Text');
  if (session.stage) tabs.set('navigation', 'Navigation');
  return tabs;
}

export function FileBar({ desk, tab }: { desk: Desk; tab: Tab | undefined }): ReactNode {
  const { draft, session, drafts } = desk;
  const [isCreating, setCreating] = useState(false);
  const files = [...new Map([...desk.listing.files, ...drafts.values()].map((file) => [file.name, file.kind]))];
  const others = desk.unsaved.filter((one) => one !== draft);
  return (
    <header className="file-bar">
      <select
        aria-label="File"
        value={draft?.name ?? ''}
        onChange={(event) => {
          void desk.open(event.target.value);
          event.target.blur();
        }}
      >
        {!draft && <option value="" />}
        {Object.entries(headings).map(([kind, heading]) => {
          const names = files.filter((file) => file[1] === kind).map(([name]) => name);
          return (
            names.length > 0 && (
              <optgroup key={kind} label={heading}>
                {names.map((name) => (
                  <option key={name} value={name}>
                    {drafts.get(name)?.isUnsaved ? `${name} •` : name}
                  </option>
                ))}
              </optgroup>
            )
          );
        })}
      </select>
      <button type="button" aria-pressed={isCreating} onClick={() => setCreating(!isCreating)}>
        New
      </button>
      {isCreating && <NewFile desk={desk} close={() => setCreating(false)} />}
      <div className="tabs" role="tablist">
        {[...tabsOf(desk)].map(([one, label]) => (
          <button key={one} type="button" role="tab" aria-selected={one === tab} onClick={() => desk.setTab(one)}>
            {label}
          </button>
        ))}
      </div>
      <small>{others.length > 0 && `Not saved: ${others.map(({ name }) => name).join(', ')}`}</small>
      <button type="button" title="Ctrl+Z" disabled={!draft?.canUndo} onClick={() => draft?.undo()}>
        Undo
      </button>
      <button type="button" title="Ctrl+Shift+Z" disabled={!draft?.canRedo} onClick={() => draft?.redo()}>
        Redo
      </button>
      <button type="button" title="Ctrl+S" className="primary" disabled={!draft?.isUnsaved} onClick={() => desk.save()}>
        {draft?.isUnsaved ? 'Save' : 'Saved'}
      </button>
      {session.stage && (
        <button type="button" title="B. Unsaved work is kept" onClick={() => session.set({ isEditing: false })}>
          Close
        </button>
      )}
    </header>
  );
}
