// The nodes that can be added, by family.
import { type ReactNode, useState } from 'react';
import type { NodeInfo } from '../../link/answers.ts';
import type { Desk } from '../desk.ts';
import type { Draft } from '../draft.ts';
import { addNode, nextSpot, tagOf } from './commands.ts';
import type { Dialect } from './trees.ts';

function fits({ name, kind }: NodeInfo, dialect: Dialect): boolean {
  if (dialect === 'flow') return kind === 'flow';
  return kind !== 'flow' && !/^(flow\.)?Wire$/.test(name) && (dialect === 'cry' || !name.startsWith('cry.'));
}

/** The lower, the better; -1 if it does not match. */
function rankOf(node: NodeInfo, wanted: string): number {
  const name = tagOf(node).toLowerCase();
  const all = `${name} ${node.family} ${node.help}`.toLowerCase();
  const words = wanted.split(/\s+/);
  return [
    name === wanted,
    name.startsWith(wanted),
    name.includes(wanted),
    words.every((word) => all.includes(word)),
  ].indexOf(true);
}

export function NodePalette({ desk, draft, dialect }: { desk: Desk; draft: Draft; dialect: Dialect }): ReactNode {
  const [search, setSearch] = useState('');
  const wanted = search.trim().toLowerCase();
  const found = desk.palette.nodes
    .filter((node) => fits(node, dialect) && rankOf(node, wanted) >= 0)
    .sort((a, b) => rankOf(a, wanted) - rankOf(b, wanted));
  const familyOf = ({ family }: NodeInfo): string => (wanted ? 'Found' : family || 'Your own');
  const add = (node: NodeInfo | undefined): void => {
    const spot = nextSpot(draft, desk.nodes);
    if (node && spot) addNode(draft, node, spot);
  };
  return (
    <aside className="node-palette" aria-label="Palette">
      <input
        type="search"
        aria-label="Find a node"
        placeholder="Find a node"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || !wanted) return;
          add(found[0]);
          setSearch('');
        }}
      />
      <div>
        {[...new Set(found.map(familyOf))].map((family) => (
          <section key={family}>
            <h3>{family}</h3>
            {found
              .filter((node) => familyOf(node) === family)
              .map((node) => (
                <button
                  key={node.name}
                  type="button"
                  className={node.kind}
                  title={node.help}
                  aria-label={tagOf(node)}
                  draggable
                  onDragStart={(event) => {
                    event.dataTransfer.setData('text/x-troupe', node.name);
                    desk.dragged = node;
                  }}
                  onDragEnd={() => {
                    desk.dragged = null;
                  }}
                  onClick={() => add(node)}
                >
                  {tagOf(node)}
                  {wanted && <small>{node.help}</small>}
                </button>
              ))}
          </section>
        ))}
        {found.length === 0 && <p className="empty">No node fits.</p>}
      </div>
    </aside>
  );
}
