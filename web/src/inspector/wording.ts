// Nodes, values and events in words.
import type { Happening, Point, Tree, TreeNode } from '../link/protocol.ts';

export function portsOf(node: TreeNode): Map<string, string> {
  const pairs = node.ports.split('\n').filter((line) => line.includes('='));
  return new Map(pairs.map((line) => [line.slice(0, line.indexOf('=')), line.slice(line.indexOf('=') + 1)]));
}

export function typeOf(node: TreeNode): string {
  return node.type.replace(/^flow\./, '');
}

const telling = [
  'when',
  'state',
  'behavior',
  'animation',
  'along',
  'query',
  'to',
  'condition',
  'code',
  'key',
  'is',
  'value',
  'target',
  'seconds',
  'message',
];

/** Its name, or else what its most telling ports say. */
export function gistOf(node: TreeNode): string {
  if (node.label) return node.label;
  const ports = portsOf(node);
  const isSpelt = node.kind === 'service' || node.type === 'Transition';
  const gist = isSpelt ? '' : telling.flatMap((name) => ports.get(name) ?? []).join(' ');
  const isBrief = node.kind !== 'service' && ports.size <= 2;
  const text = gist || (isBrief ? [...ports].map(([name, value]) => `${name} ${value}`).join(', ') : '');
  return text.length > 48 ? `${text.slice(0, 47)}…` : text;
}

export function titleOf(tree: Tree, index: number): string {
  const node = tree.nodes[index];
  return node ? `${typeOf(node)} ${gistOf(node)}`.trim() : '?';
}

export function placeOf(node: TreeNode | undefined): string {
  return node ? `${node.file}:${node.line}` : '';
}

/** The running nodes that have no running child. */
export function tipsOf(tree: Tree, running: number[]): number[] {
  const parents = new Set(running.map((index) => tree.nodes[index]?.parent));
  return running.filter((index) => !parents.has(index));
}

/** Numbers and vectors, to two decimals. */
export function brief(value: string): string {
  if (!/^[-+\d.e(), ]+$/.test(value)) return value;
  return value.replace(/-?\d+(\.\d+)?(e[-+]?\d+)?/g, (text) =>
    /[.e]/.test(text) ? String(Number(Number(text).toFixed(2))) : text,
  );
}

export function pointText(point: Point): string {
  return `(${point.map((number) => Number(number.toFixed(1))).join(', ')})`;
}

/** From the point of view of `name`. */
export function happeningText({ type, agent, other, text, amount, detail }: Happening, name: string): string {
  const means = text ? ` (${text})` : '';
  if (type === 'died' && agent !== name) return `Killed ${agent}${means}`;
  const texts = new Map([
    ['spawned', 'Spawned'],
    ['suspected', `Began to suspect ${other}`],
    ['seen', `Saw ${other}`],
    ['heard', `Heard ${other || 'a noise'}`],
    ['felt', `Became aware of ${other}`],
    ['lost', `Lost sight of ${other}`],
    ['forgot', `Forgot ${other}`],
    ['log', `Logged: ${text}`],
    ['notice', `Showed: ${text}`],
    ['fault', text],
    ['task', `Asked the game for ${other}: ${text}`],
    ['entered_link', `Took the link ${text}`],
    ['arrived', 'Arrived'],
    ['dead_end', 'Stopped short of its goal'],
    ['blocked', 'Was blocked by others'],
    ['stuck', 'Got stuck'],
    ['hit', `Took ${brief(String(amount))} damage${other ? ` from ${other}` : ''}${means}`],
    ['died', other ? `Was killed by ${other}${means}` : 'Died'],
    ['revived', 'Was raised from the dead'],
    ['teleported', 'Teleported'],
    ['affected', `Got ${text}${other ? ` from ${other}` : ''}`],
    ['move', `Began the move ${detail}`],
    ['reeled', `Reeled (${detail})`],
    ['notify', `Its move ${detail} notified: ${text}`],
    ['deflected', `Blocked the ${text} of ${other}`],
    ['evaded', `Dodged the ${text} of ${other}`],
    ['picked_up', `Picked up ${text}`],
    ['entered_trigger', `Entered ${text}`],
    ['left_trigger', `Left ${text}`],
    ['announced', `Announced: ${text}`],
    ['claimed', `Got a place to ${text} from ${other}`],
    ['released', `Gave ${other} its place back`],
    ['committed', `Committed ${text}${other ? ` on ${other}` : ''}`],
    ['learnt', `Learnt of ${text}${other ? `, and suspects ${other}` : ''}`],
    ['shouted', `Shouted of ${text}`],
    ['reported', `Reported ${text} to ${other}`],
    ['reputation', `Its reputation in ${other} changed by ${brief(String(amount))}`],
    ['detail', `Its level of detail became ${text}`],
    ['trouble', `The watchdog found it in trouble: ${text}`],
  ]);
  return texts.get(type) ?? `${type} ${text}`;
}

export function wireText(tree: Tree, index: number): string {
  const wire = tree.wires[index];
  const [from, to] = [tree.nodes[wire?.from ?? -1], tree.nodes[wire?.to ?? -1]];
  return wire && from && to ? `${from.label}.${from.outputs[wire.output]} → ${to.label}.${to.inputs[wire.input]}` : '?';
}
