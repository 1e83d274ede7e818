// Where the boxes of a file stand, and what joins them. A tree grows to the right, with its first child on top.
import { Graph, layout } from '@dagrejs/dagre';
import { attributeOf, childrenOf, contains, type Element, everyElement } from '../text/xml.ts';
import type { Where } from '../text/xml_edits.ts';
import { dialectOf, infoOf, type Registry, rootOf, takesChildren, targetOf, typeOf } from './trees.ts';
import { endsOf, flowNodesOf, splitEnd } from './wires.ts';

export const headHeight = 38;
export const portHeight = 16;
const lineHeight = 25;
const gap = { rows: 8, columns: 26, transitions: 130 };
const foldWidth = 18;
const mostUnfolded = 30;

export interface Box {
  element: Element;
  kind: string;
  title: string;
  gist: string;
  inputs: string[];
  outputs: string[];
  /** Only a State that holds something has one. */
  fold?: 'open' | 'closed';
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Join {
  kind: 'branch' | 'transition' | 'wire';
  from: Box;
  to: Box;
  output: string;
  input: string;
  /** The Transition or the Wire that it stands for. */
  element?: Element;
  strand?: [from: string, to: string];
}

export interface Drawing {
  boxes: Box[];
  joins: Join[];
}

function boxOf(nodes: Registry, element: Element): Box {
  const info = infoOf(nodes, element);
  const [type, name] = [typeOf(element), attributeOf(element, 'name')];
  const id = type === element.tag ? attributeOf(element, 'ID') : '';
  const ports = element.attributes.filter((one) => one.name !== 'name' && one.name !== 'ID');
  const title = [type, id || name].filter(Boolean).join(' ');
  const gist = ports.map((port) => (ports.length > 1 ? `${port.name} ${port.value}` : port.value)).join(' · ');
  const { inputs = [], outputs = [] } = info ?? {};
  const rows = Math.max(inputs.length, outputs.length);
  return {
    element,
    kind: info?.kind ?? (element.tag === 'BehaviorTree' ? 'tree' : 'unknown'),
    title: id || name,
    gist,
    inputs,
    outputs,
    x: 0,
    y: 0,
    width: Math.round(Math.min(Math.max(7.2 * title.length + 30, 5.8 * gist.length + 22, rows > 0 ? 130 : 76), 200)),
    height: rows > 0 ? headHeight + rows * portHeight + 4 : gist ? headHeight : lineHeight,
  };
}

/** It outlasts a new name, and any edit that leaves the order of the states alone. */
export function foldKeyOf(element: Element): string {
  const above = element.parent ? foldKeyOf(element.parent) : '';
  if (element.tag !== 'State') return above;
  const holder = stateAbove(element) ?? rootOf(element);
  const peers = everyElement(holder).filter((one) => one.tag === 'State' && stateAbove(one) === stateAbove(element));
  return `${above}/${peers.indexOf(element)}`;
}

export function stateAbove({ parent }: Element): Element | null {
  return !parent || parent.tag === 'State' ? parent : stateAbove(parent);
}

/** A large machine opens with its states folded, so that it can be seen whole. */
export function firstFolds(tree: Element): Set<string> {
  const large = everyElement(tree).filter(
    (one) => one.tag === 'StateMachine' && everyElement(one).length > mostUnfolded,
  );
  return new Set(large.flatMap((machine) => childrenOf(machine, 'State').map(foldKeyOf)));
}

function layOutTree(nodes: Registry, tree: Element, folds: ReadonlySet<string>): Drawing {
  const boxes = new Map<Element, Box>();
  const joins: Join[] = [];
  /** Returns where the next row begins. */
  const place = (element: Element, x: number, y: number, parent?: Box): number => {
    const box = { ...boxOf(nodes, element), x, y };
    if (element.tag === 'State' && element.children.length > 0) {
      box.fold = folds.has(foldKeyOf(element)) ? 'closed' : 'open';
      box.width += foldWidth;
    }
    // The middles of all boxes in a row are level.
    box.y += (headHeight - box.height) / 2;
    boxes.set(element, box);
    if (parent) joins.push({ kind: 'branch', from: parent, to: box, output: 'out', input: 'in' });
    const right = x + box.width + (element.tag === 'StateMachine' ? gap.transitions : gap.columns);
    const children = box.fold === 'closed' ? [] : element.children.filter(({ tag }) => tag !== 'Blackboard');
    const below = children.reduce((top, child) => place(child, right, top, box), y);
    return Math.max(below, y + headHeight + gap.rows);
  };
  place(tree, 0, 0);
  const drawn = (element?: Element | null): Box | undefined =>
    element ? (boxes.get(element) ?? drawn(element.parent)) : undefined;
  for (const element of everyElement(tree).filter(({ tag }) => tag === 'Transition')) {
    const holder = element.parent?.tag === 'Transitions' ? element.parent.parent : element.parent;
    const [from, to] = [drawn(holder?.tag === 'State' ? holder : element), drawn(targetOf(element))];
    const isHidden = from === to && from?.element !== holder;
    if (from && to && !isHidden) joins.push({ kind: 'transition', from, to, output: 'out', input: 'in', element });
  }
  return { boxes: [...boxes.values()], joins };
}

function layOutFlow(nodes: Registry, root: Element): Drawing {
  const boxes = flowNodesOf(root).map((element) => boxOf(nodes, element));
  const named = new Map(boxes.map((box) => [box.title, box]));
  const joins = childrenOf(root, 'Wire').flatMap((element) =>
    endsOf(element, 'from').flatMap((source) =>
      endsOf(element, 'to').flatMap((target): Join[] => {
        const [[sourceName, sourcePort], [targetName, targetPort]] = [splitEnd(source), splitEnd(target)];
        const [from, to] = [named.get(sourceName), named.get(targetName)];
        const [output = '', input = ''] = [sourcePort || from?.outputs[0], targetPort || to?.inputs[0]];
        if (!from?.outputs.includes(output) || !to?.inputs.includes(input)) return [];
        return [{ kind: 'wire', from, to, output, input, element, strand: [source, target] }];
      }),
    ),
  );
  const graph = new Graph();
  graph.setGraph({ rankdir: 'LR', nodesep: 16, ranksep: 54 });
  for (const { element, width, height } of boxes) graph.setNode(element.path, { width, height });
  for (const { from, to } of joins) graph.setEdge(from.element.path, to.element.path, {});
  layout(graph);
  for (const box of boxes) {
    const { x, y } = graph.node(box.element.path);
    [box.x, box.y] = [x - box.width / 2, y - box.height / 2];
  }
  return { boxes, joins };
}

export function layOut(nodes: Registry, tree: Element, folds: ReadonlySet<string> = new Set()): Drawing {
  return dialectOf(tree) === 'flow' ? layOutFlow(nodes, tree) : layOutTree(nodes, tree, folds);
}

/** Where something that is dropped at a point of a tree would go. `moved` is the element that is dragged, if any. */
export function spotAt(
  nodes: Registry,
  { boxes }: Drawing,
  { x, y }: { x: number; y: number },
  { moved, canWrap }: { moved?: Element; canWrap: boolean },
): { path: string; where: Where } | null {
  const distance = (box: Box): number =>
    Math.hypot(Math.max(box.x - x, x - box.x - box.width, 0), 2 * Math.max(box.y - y, y - box.y - box.height, 0));
  const box = boxes.reduce((best, one) => (distance(one) < distance(best) ? one : best));
  const { element } = box;
  const { path } = element;
  if (moved && contains(moved, element)) return null;
  if (box === boxes[0]) return { path, where: 'inside' };
  const [across, down] = [(x - box.x) / box.width, (y - box.y) / box.height];
  const isLevel = down > 0.25 && down < 0.75;
  const isHolder = takesChildren(nodes, element);
  if (canWrap && isLevel && (across < 0.2 || !isHolder)) return { path, where: 'around' };
  if (isHolder && (isLevel || (across > 1 && element.children.length === 0))) return { path, where: 'inside' };
  return { path, where: down < 0.5 ? 'before' : 'after' };
}
