// A behaviour as an indented list, with its live branch lit.
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { Tree } from '../link/protocol.ts';
import type { Session } from '../link/session.ts';
import { breakpointAt, type Marks, toggleBreakpoint } from './marks.ts';
import { gistOf, placeOf, tipsOf, typeOf } from './wording.ts';

export interface BehaviourProps {
  session: Session;
  tree: Tree;
  marks: Marks;
}

const signs = new Map([
  ['succeeded', '✓'],
  ['failed', '✗'],
  ['skipped', '–'],
  ['aborted', '⊘'],
]);
/** Of a larger tree, only the live branch and its children are listed. */
const mostRows = 400;

export function BreakpointButton({ session, tree, node }: { session: Session; tree: Tree; node: number }): ReactNode {
  const breakpoint = breakpointAt(session, tree, node);
  return (
    <button
      type="button"
      className={breakpoint?.agent === '' ? 'breakpoint for-all' : 'breakpoint'}
      aria-label="Breakpoint"
      aria-pressed={breakpoint !== undefined}
      title="Pause when it enters this node. With Shift: when anybody does"
      onClick={(event) => toggleBreakpoint(session, tree, node, event.shiftKey)}
    />
  );
}

/** One that `isBorrowed` from a smart object is not traced, and so can have no breakpoints. */
export function Outline({
  session,
  tree,
  marks,
  isBorrowed = false,
}: BehaviourProps & { isBorrowed?: boolean }): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const depths = useMemo(() => {
    const all: number[] = [];
    for (const { parent } of tree.nodes) all.push((all[parent] ?? -1) + 1);
    return all;
  }, [tree]);
  const { halt } = session.transport;
  const halted = !isBorrowed && halt?.agent === session.selected ? halt.node : undefined;
  const tips = tipsOf(tree, [...marks.running]);
  const inView = halted ?? tips[0];
  useEffect(() => {
    // Not from under the pointer of somebody who is about to click.
    if (!isBorrowed && !list.current?.matches(':hover'))
      list.current?.querySelector(`[data-node="${inView}"]`)?.scrollIntoView({ block: 'nearest' });
  }, [inView, isBorrowed]);

  const rows = [...tree.nodes.entries()].map(([index, node]) => {
    const isListed = tree.is_flow_graph
      ? node.kind === 'flow'
      : tree.nodes.length <= mostRows || node.parent < 0 || marks.running.has(node.parent);
    if (!isListed) return null;
    const isRunning = marks.running.has(index);
    const result = isRunning ? undefined : marks.results.get(index);
    const classes = [node.kind, isRunning && 'running', tips.includes(index) && 'tip', halted === index && 'halted'];
    return (
      <li
        key={index}
        data-node={index}
        className={classes.filter(Boolean).join(' ')}
        aria-current={isRunning}
        title={`${placeOf(node)}\n${node.ports}`}
      >
        {node.kind === 'part' || isBorrowed ? (
          <span className="breakpoint-gap" />
        ) : (
          <BreakpointButton session={session} tree={tree} node={index} />
        )}
        <span className="indent" style={{ width: 9 * Math.min(depths[index] ?? 0, 24) }} />
        <b>{typeOf(node)}</b> <span className="gist">{gistOf(node)}</span>
        {result && (
          <span className={`result ${result}`} title={result}>
            {signs.get(result)}
          </span>
        )}
      </li>
    );
  });
  return (
    <ul ref={list} className="outline" aria-label={isBorrowed ? tree.name : 'Behaviour'}>
      {rows}
    </ul>
  );
}
