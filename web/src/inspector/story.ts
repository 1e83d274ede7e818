// "Why did it do that?": one moment as causes and their effect.
import type { Moment, Move, Query, Row, Tree } from '../link/protocol.ts';
import { brief, happeningText, placeOf, pointText, tipsOf, titleOf, wireText } from './wording.ts';

export interface Line {
  kind: 'event' | 'key' | 'abort' | 'ended' | 'refused' | 'score' | 'pulse';
  text: string;
  /** A file and a line. */
  place?: string;
}

export interface Story {
  /** What it turned to; empty if it went on as it was. */
  outcome: string;
  /** In the order of cause and effect. */
  lines: Line[];
  /** Whether it changed course, and did not merely go on to its next action. */
  isTurn: boolean;
}

const choosers = new Set(['Utility', 'Planner', 'Schedules']);
const causes = new Set(['spawned', 'suspected', 'seen', 'heard', 'felt', 'lost', 'forgot', 'learnt']);
const alarms = new Set(['died', 'fault', 'stuck', 'dead_end', 'announced', 'spawned', 'trouble']);
const mostRefusals = 6;

/** Those that an observer watches, or else those that a node's ports name. */
function keysOf(tree: Tree, index: number): number[] {
  const node = tree.nodes[index];
  if (!node || node.watches.length > 0) return node?.watches ?? [];
  const words = new Set(node.ports.replace(/^\w+=/gm, '').split(/\W+/));
  return tree.keys.flatMap(({ name }, key) => (words.has(name.slice(name.lastIndexOf('/') + 1)) ? [key] : []));
}

function abortLines(moment: Moment, tree: Tree, { node, other }: Move): Line[] {
  const keys = keysOf(tree, other);
  const changes = moment.changes.filter(({ key }) => keys.includes(key));
  const stopped = tipsOf(tree, moment.was_running).filter((tip) => tip !== node && isWithin(tree, tip, node));
  const during = stopped.length > 0 ? `, in ${stopped.map((tip) => titleOf(tree, tip)).join(' and ')}` : '';
  return [
    ...changes.map(
      ({ key, before }): Line => ({
        kind: 'key',
        text: `${tree.keys[key]?.name}: ${brief(before)} → ${brief(moment.keys[key] ?? '')}`,
      }),
    ),
    {
      kind: 'abort',
      text: `${titleOf(tree, other)} aborted ${titleOf(tree, node)}${during}`,
      place: placeOf(tree.nodes[other]),
    },
  ];
}

function isWithin(tree: Tree, node: number, ancestor: number): boolean {
  let at = node;
  while (at > ancestor) at = Math.min(tree.nodes[at]?.parent ?? -1, at - 1);
  return at === ancestor;
}

function refusalLine(moment: Moment, tree: Tree, node: number): Line {
  const values = keysOf(tree, node).map((key) => `${tree.keys[key]?.name} = ${brief(moment.keys[key] ?? '')}`);
  return {
    kind: 'refused',
    text: `${titleOf(tree, node)} failed${values.length > 0 ? `, with ${values.join(', ')}` : ''}`,
    place: placeOf(tree.nodes[node]),
  };
}

function traceLines(moment: Moment, tree: Tree): Line[] {
  const tips = tipsOf(tree, moment.was_running);
  let refusals = 0;
  return moment.trace.flatMap((move, i): Line[] => {
    const previous = moment.trace[i - 1];
    const isAtOnce = previous?.kind === 'entered' && previous.node === move.node;
    if (move.kind === 'aborted') return abortLines(moment, tree, move);
    if (move.kind === 'pulsed')
      return [
        {
          kind: 'pulse',
          text: [wireText(tree, move.other), move.agent, brief(move.value)].filter(Boolean).join(' · '),
        },
      ];
    if (move.kind === 'failed' && isAtOnce)
      return refusals++ < mostRefusals ? [refusalLine(moment, tree, move.node)] : [];
    const hasEnded = move.kind !== 'entered' && !isAtOnce && tips.includes(move.node);
    return hasEnded
      ? [{ kind: 'ended', text: `${titleOf(tree, move.node)} ${move.kind}`, place: placeOf(tree.nodes[move.node]) }]
      : [];
  });
}

function queryLine({ name, points, tests, point_count, dropped_count }: Query): Line {
  const [best, ...rest] = points;
  if (!best?.is_picked)
    return {
      kind: 'score',
      text: `The query ${name} found nothing: ${dropped_count} of ${point_count} points were dropped`,
    };
  const parts = tests.flatMap(({ title, weight }, i) =>
    weight === 0 ? [] : `${title} ${(best.parts[i] ?? 0).toFixed(2)}`,
  );
  const rivals = rest.filter((point) => point.dropped_by < 0).map((point) => point.score.toFixed(2));
  const score = `score ${best.score.toFixed(2)}${parts.length > 0 ? ` (${parts.join(', ')})` : ''}${rivals.length > 0 ? `; next ${rivals.join(', ')}` : ''}`;
  return {
    kind: 'score',
    text: `The query ${name} picked ${pointText(best.position)} of ${point_count - dropped_count}: ${score}`,
  };
}

export interface RowGroup extends Row {
  children: RowGroup[];
}

export function nest(rows: Row[]): RowGroup[] {
  const open: RowGroup[] = [{ depth: -1, name: '', value: '', children: [] }];
  for (const row of rows) {
    open.length = Math.min(open.length, row.depth + 1);
    const group = { ...row, children: [] };
    open.at(-1)?.children.push(group);
    open.push(group);
  }
  return open[0]?.children ?? [];
}

/** What the running nodes of some types have weighed: utility selectors, planners or lists of schedules. */
export function reckonings(states: Row[], types: ReadonlySet<string> = choosers): string[] {
  const pairs = (rows: RowGroup[]): string => rows.map(({ name, value }) => `${name} ${brief(value)}`).join(', ');
  const option = ({ name, children: [score, _barredUntil, ...factors] }: RowGroup): string =>
    `${name} ${brief(score?.value ?? '')}${factors.length > 0 ? ` (${pairs(factors)})` : ''}`;
  return nest(states).flatMap(({ name, children }) => {
    const type = name.split(' ')[0] ?? '';
    if (!types.has(type)) return [];
    if (type === 'Utility') return `Scores: ${children.map(option).join(', ')}`;
    const parts = children.filter((part) => part.name !== 'expanded' && (part.value || part.children.length > 0));
    return parts.map((part) => `${part.name}: ${part.value || pairs(part.children)}`).join('; ');
  });
}

export function tell(moment: Moment, tree: Tree | undefined, name: string): Story {
  const events = (areCauses: boolean): Line[] =>
    moment.happenings
      .filter(({ type }) => type !== 'state' && causes.has(type) === areCauses)
      .map((happening) => ({ kind: 'event', text: happeningText(happening, name) }));
  const entered = moment.trace.filter(({ kind }) => kind === 'entered').map(({ node }) => node);
  const parents = entered.map((node) => tree?.nodes[tree.nodes[node]?.parent ?? -1]?.type ?? '');
  const scores = reckonings(moment.states, new Set(parents.filter((type) => choosers.has(type))));
  const lines = [
    ...events(true),
    ...(tree ? traceLines(moment, tree) : []),
    ...scores.map((text): Line => ({ kind: 'score', text })),
    ...(moment.query ? [queryLine(moment.query)] : []),
    ...events(false),
  ];
  const state = moment.happenings.findLast(({ type }) => type === 'state')?.text;
  const begun =
    tree && !tree.is_flow_graph
      ? tipsOf(tree, moment.running)
          .filter((tip) => entered.includes(tip))
          .map((tip) => titleOf(tree, tip))
      : [];
  const isTurn =
    state !== undefined ||
    scores.length > 0 ||
    moment.happenings.some(({ type }) => alarms.has(type)) ||
    lines.some(({ kind }) => kind === 'abort' || kind === 'pulse');
  return { outcome: [state, begun.join(' and ')].filter(Boolean).join(': '), lines, isTurn };
}
