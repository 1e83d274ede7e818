// The line above a graph: the way back out of subtrees, the file's trees and includes, and putting it to use.
import type { ReactNode } from 'react';
import type { Desk } from './desk.ts';
import type { Draft } from './draft.ts';
import { Picker } from './forms/fields.tsx';
import { addTree, shownTreeOf } from './graph/commands.ts';
import { includesOf, relativePath, treeIdOf, treesOf } from './graph/trees.ts';
import { insertion, type Splice } from './text/splice.ts';
import { itemsOf, quoted, setValue, type Value } from './text/toml.ts';
import { insert, markup } from './text/xml_edits.ts';

interface Props {
  desk: Desk;
  draft: Draft;
}

/** Saves the file, and then names it in the scenario. */
async function employ({ desk, draft }: Props, edit: (text: string, top: Value, path: string) => Splice[]) {
  const path = quoted(relativePath(desk.listing.scenario, draft.name));
  if (draft.isUnsaved && !(await desk.save(draft))) return false;
  return desk.changeScenario((text, top) => edit(text, top, path));
}

async function giveTo(props: Props, agent: string): Promise<void> {
  const { session } = props.desk;
  const isGiven = await employ(props, (text, top, path) => {
    const table = props.desk.agentTables.get(agent);
    if (!table) return [];
    // An agent cannot have both, so the one takes the other's line.
    const goal = table.members.get('go_to');
    return goal && !table.members.has('behavior')
      ? [{ ...goal.pair, text: `behavior = ${path}` }]
      : setValue(text, top, [...table.path, 'behavior'], path);
  });
  if (isGiven) session.tell(`${agent} runs ${props.draft.name}.`);
}

function addToFlows(text: string, top: Value, path: string): Splice[] {
  const flows = itemsOf(top, 'flows');
  const last = flows.at(-1);
  if (flows.some((flow) => quoted(flow.text) === path)) return [];
  return last ? [insertion(last.end, `, ${path}`)] : setValue(text, top, ['flows'], `[${path}]`);
}

export function Trail({ desk }: { desk: Desk }): ReactNode {
  return [...desk.trail.entries()].map(([depth, { title }]) => (
    <button key={depth} type="button" className="crumb" title="Step out" onClick={() => desk.stepOut(depth)}>
      ‹ {title}
    </button>
  ));
}

export function TreeBar(props: Props): ReactNode {
  const { desk, draft } = props;
  const { root } = draft.xml;
  const { files, scenario } = desk.listing;
  const [shown, included] = [shownTreeOf(draft), includesOf(draft.name, root)];
  const includable = files.filter(
    ({ name, kind }) => ['behavior', 'queries', 'script'].includes(kind) && ![draft.name, ...included].includes(name),
  );
  const include = (name: string): void => {
    const snippet = markup('include', { path: relativePath(draft.name, name) });
    draft.editXml('', (text, top) => [
      insert(text, top.children[0] ?? top, top.children[0] ? 'before' : 'inside', snippet),
    ]);
    draft.select(null);
  };
  return (
    <nav className="tree-bar line wraps" aria-label="Trees">
      <Trail desk={desk} />
      {treesOf(root).map((tree, place) => (
        <button key={tree.path} type="button" aria-pressed={tree === shown} onClick={() => draft.show(place)}>
          {treeIdOf(draft.name, tree)}
        </button>
      ))}
      {root?.tag === 'root' && (
        <button type="button" className="plain" onClick={() => addTree(draft)}>
          + Subtree
        </button>
      )}
      <span className="gap" />
      {[...new Set(included)].map((name) => (
        <button key={name} type="button" className="plain link" title="It is included" onClick={() => desk.open(name)}>
          {name}
        </button>
      ))}
      {root?.tag === 'root' && includable.length > 0 && (
        <Picker label="Include" choices={includable.map(({ name }) => name)} onPick={include} />
      )}
      {scenario && /^(root|BehaviorTree)$/.test(root?.tag ?? '') && (
        <Picker label="Give to" choices={[...desk.agentTables.keys()]} onPick={(agent) => giveTo(props, agent)} />
      )}
      {scenario && root?.tag === 'FlowGraph' && !desk.session.frame?.flows.includes(treeIdOf(draft.name, root)) && (
        <button type="button" onClick={() => employ(props, addToFlows)}>
          Run in the scenario
        </button>
      )}
    </nav>
  );
}
