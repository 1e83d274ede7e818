// Where a behaviour's nodes stand in its graph, and what joins them.
import { Graph, layout } from '@dagrejs/dagre';
import type { Tree, TreeNode } from '../link/protocol.ts';
import { gistOf, portsOf, typeOf } from './wording.ts';

export const headHeight = 38;
export const portHeight = 16;

export interface Box {
  node: number;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Join {
  from: number;
  to: number;
  /** Places among the ports of a flow graph's nodes. */
  output: number;
  input: number;
  /** The place of a wire among the tree's. */
  wire?: number;
  /** The Transition that it stands for. */
  transition?: number;
}

/** A Transition is a line from its State, or from the machine if it leads out of any. */
function joinsOf(tree: Tree): Join[] {
  if (tree.is_flow_graph) return tree.wires.map((wire, index) => ({ ...wire, wire: index }));
  return tree.nodes.flatMap((node, index): Join[] => {
    if (node.parent < 0) return [];
    if (node.type !== 'Transition') return [{ from: node.parent, to: index, output: 0, input: 0 }];
    const holder = tree.nodes[node.parent];
    const machine = holder?.type === 'State' ? holder.parent : node.parent;
    const name = portsOf(node).get('to');
    const state = tree.nodes.findIndex(
      (other) => other.parent === machine && other.type === 'State' && other.label === name,
    );
    return state < 0 ? [] : [{ from: node.parent, to: state, output: 0, input: 0, transition: index }];
  });
}

/** Of a tree, the nodes whose parents are open. */
function shownOf(tree: Tree, open: ReadonlySet<number>): Map<number, TreeNode> {
  const shown = new Map<number, TreeNode>();
  for (const [index, node] of tree.nodes.entries()) {
    const isReached = index === 0 || (shown.has(node.parent) && open.has(node.parent));
    if (tree.is_flow_graph ? node.kind === 'flow' : isReached && node.type !== 'Transition') shown.set(index, node);
  }
  return shown;
}

export function layOut(tree: Tree, open: ReadonlySet<number>): { boxes: Box[]; joins: Join[] } {
  const graph = new Graph();
  graph.setGraph({ rankdir: tree.is_flow_graph ? 'LR' : 'TB', nodesep: 14, ranksep: tree.is_flow_graph ? 150 : 18 });
  const shown = shownOf(tree, open);
  for (const [index, node] of shown) {
    const ports = Math.max(node.inputs.length, node.outputs.length);
    const width = Math.min(
      Math.max(7 * typeOf(node).length + 36, 6.4 * gistOf(node).length + 20, ports > 0 ? 130 : 0),
      220,
    );
    graph.setNode(String(index), { width, height: headHeight + ports * portHeight + (ports > 0 ? 4 : 0) });
  }
  const joins = joinsOf(tree).filter(({ from, to }) => shown.has(from) && shown.has(to));
  for (const { from, to, transition } of joins) {
    // Below a row of states there is room for their transitions.
    if (transition === undefined)
      graph.setEdge(String(from), String(to), { minlen: tree.nodes[from]?.type === 'State' ? 3 : 1 });
  }
  // The order of a tree's children is their priority, so it must stay.
  layout(graph, { disableOptimalOrderHeuristic: !tree.is_flow_graph });
  const boxes = [...shown.keys()].map((node) => {
    const { x, y, width, height } = graph.node(String(node));
    return { node, x: x - width / 2, y: y - height / 2, width, height };
  });
  return { boxes, joins };
}
