// A flow graph's wires. One <Wire> can list several ends, and each pair of them is a strand.
import { removal, type Splice } from '../text/splice.ts';
import { attributeOf, childrenOf, type Element } from '../text/xml.ts';
import { insert, markup, setAttribute } from '../text/xml_edits.ts';

const sides = ['from', 'to'] as const;

export function endsOf(wire: Element, side: 'from' | 'to'): string[] {
  return attributeOf(wire, side).split(/\s+/).filter(Boolean);
}

/** The port is empty for the node's first. */
export function splitEnd(end: string): [node: string, port: string] {
  const dot = end.lastIndexOf('.');
  return dot < 0 ? [end, ''] : [end.slice(0, dot), end.slice(dot + 1)];
}

export function flowNodesOf(graph: Element): Element[] {
  return graph.children.filter(({ tag }) => tag !== 'Wire' && tag !== 'Blackboard' && tag !== 'include');
}

/** The new wire comes after those that leave the same node, since pulses take wires in the file's order. */
export function connect(text: string, graph: Element, from: string, to: string): Splice[] {
  const wires = childrenOf(graph, 'Wire');
  if (wires.some((wire) => endsOf(wire, 'from').includes(from) && endsOf(wire, 'to').includes(to))) return [];
  const sibling = wires.findLast((wire) => endsOf(wire, 'from').some((end) => splitEnd(end)[0] === splitEnd(from)[0]));
  return [insert(text, sibling ?? graph, sibling ? 'after' : 'inside', markup('Wire', { from, to }))];
}

export function disconnect(text: string, wire: Element, from: string, to: string): Splice[] {
  const otherSources = endsOf(wire, 'from').filter((end) => end !== from);
  const otherTargets = endsOf(wire, 'to').filter((end) => end !== to);
  if (otherSources.length === 0)
    return otherTargets.length > 0 ? setAttribute(text, wire, 'to', otherTargets.join(' ')) : [removal(text, wire)];
  const rest = insert(text, wire, 'after', markup('Wire', { from, to: otherTargets.join(' ') }));
  return [...setAttribute(text, wire, 'from', otherSources.join(' ')), ...(otherTargets.length > 0 ? [rest] : [])];
}

/** Has the wires follow a node to its new name or, for null, let go of it. */
export function rewire(text: string, node: Element, name: string | null): Splice[] {
  const old = attributeOf(node, 'name');
  const follow = (end: string): string[] =>
    splitEnd(end)[0] !== old ? [end] : name === null ? [] : [name + end.slice(old.length)];
  return childrenOf(node.parent, 'Wire').flatMap((wire) => {
    const touched = sides.filter((side) => endsOf(wire, side).some((end) => splitEnd(end)[0] === old));
    const values = touched.map((side) => endsOf(wire, side).flatMap(follow).join(' '));
    if (values.includes('')) return [removal(text, wire)];
    return touched.flatMap((side, i) => setAttribute(text, wire, side, values[i] ?? ''));
  });
}
