// Where a behaviour's nodes stand in its graph, and what joins them.
import { Graph, layout } from '@dagrejs/dagre';
import type { Tree } from '../link/protocol.ts';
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

function joinsOf(tree: Tree): Join[] {
  if (tree.is_flow_graph) return tree.wires.map((wire, index) => ({ ...wire, wire: index }));
  return tree.nodes.flatMap((node, index): Join[] => {
    const own = node.parent < 0 ? [] : [{ from: node.parent, to: index, output: 0, input: 0 }];
    if (node.type !== 'Transition') return own;
    const holder = tree.nodes[node.parent];
    const machine = holder?.type === 'State' ? holder.parent : node.parent;
    const name = portsOf(node).get('to');
    const state = tree.nodes.findIndex(
      (other) => other.parent === machine && other.type === 'State' && other.label === name,
    );
    return state < 0 ? own : [...own, { from: index, to: state, output: 0, input: 0, transition: index }];
  });
}

export function layOut(tree: Tree): { boxes: Box[]; joins: Join[] } {
  const graph = new Graph();
  graph.setGraph({ rankdir: 'LR', nodesep: tree.is_flow_graph ? 16 : 8, ranksep: tree.is_flow_graph ? 90 : 24 });
  const shown = [...tree.nodes.entries()].filter(([, node]) => !tree.is_flow_graph || node.kind === 'flow');
  for (const [index, node] of shown) {
    const ports = Math.max(node.inputs.length, node.outputs.length);
    const width = Math.min(
      Math.max(7 * typeOf(node).length + 36, 6.4 * gistOf(node).length + 20, ports > 0 ? 130 : 0),
      220,
    );
    graph.setNode(String(index), { width, height: headHeight + ports * portHeight + (ports > 0 ? 4 : 0) });
  }
  const joins = joinsOf(tree);
  for (const { from, to, transition } of joins) {
    if (transition === undefined) graph.setEdge(String(from), String(to), {});
  }
  // The order of a tree's children is their priority, so it must stay.
  layout(graph, { disableOptimalOrderHeuristic: !tree.is_flow_graph });
  const boxes = shown.map(([node]) => {
    const { x, y, width, height } = graph.node(String(node));
    return { node, x: x - width / 2, y: y - height / 2, width, height };
  });
  return { boxes, joins };
}
