// What the outline and the graph both show on a node or a wire, and the breakpoints on nodes.
import type { Breakpoint, Mind, Moment, Move, Tree } from '../link/protocol.ts';
import type { Session } from '../link/session.ts';
import { titleOf } from './wording.ts';

const resultSeconds = 3;

export interface Marks {
  running: Set<number>;
  /** How each node last ended, if that was a moment ago. */
  results: Map<number, Move['kind']>;
  /** By wire, its last pulse. */
  pulses: Map<number, Move & { secondsAgo: number }>;
}

export function marksOf(mind: Mind, history: Moment[], tick: number, tickRate: number): Marks {
  const marks: Marks = { running: new Set(mind.running), results: new Map(), pulses: new Map() };
  const past = history.filter((moment) => moment.tick < tick && moment.tree === mind.tree);
  for (const moment of [...past, { tick, trace: mind.trace }]) {
    const secondsAgo = (tick - moment.tick) / tickRate;
    for (const move of moment.trace) {
      if (move.kind === 'pulsed') marks.pulses.set(move.other, { ...move, secondsAgo });
      else if (move.kind === 'entered') marks.results.delete(move.node);
      else if (secondsAgo <= resultSeconds) marks.results.set(move.node, move.kind);
    }
  }
  return marks;
}

export function breakpointAt(session: Session, tree: Tree, node: number): Breakpoint | undefined {
  return session.breakpoints.find(
    (one) => one.node === tree.nodes[node]?.id && ['', session.selected].includes(one.agent),
  );
}

export function toggleBreakpoint(session: Session, tree: Tree, node: number, isForAll: boolean): void {
  const old = breakpointAt(session, tree, node);
  const others = session.breakpoints.filter((one) => one !== old);
  const added = {
    node: tree.nodes[node]?.id ?? 0,
    title: titleOf(tree, node),
    agent: isForAll ? '' : session.selected,
  };
  session.setBreakpoints(old ? others : [...others, added]);
}
