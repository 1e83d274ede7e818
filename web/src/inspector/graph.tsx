// A behaviour as boxes and lines: a tree or a state machine with its live branch, or a flow graph with its pulses.
import { Background, Controls, type Edge, Handle, type Node, type NodeProps, Position, ReactFlow } from '@xyflow/react';
import { createContext, type ReactNode, useContext, useMemo } from 'react';
import { headHeight, type Join, layOut, portHeight } from './layout.ts';
import type { Marks } from './marks.ts';
import { type BehaviourProps, BreakpointButton } from './outline.tsx';
import { brief, gistOf, placeOf, typeOf } from './wording.ts';
import '@xyflow/react/dist/style.css';
import './graph.css';

const freshSeconds = 1.5;
const mostNodes = 1500;
const Shown = createContext<BehaviourProps | null>(null);

function Ports({ names, side }: { names: string[]; side: Position }): ReactNode {
  const type = side === Position.Left ? 'target' : 'source';
  return names.map((name, place) => {
    const top = name ? headHeight + (place + 0.5) * portHeight : undefined;
    return (
      <Handle key={name} id={String(place)} type={type} position={side} isConnectable={false} style={{ top }}>
        <span>{name}</span>
      </Handle>
    );
  });
}

function Box({ id }: NodeProps): ReactNode {
  const shown = useContext(Shown);
  const index = Number(id);
  const node = shown?.tree.nodes[index];
  if (!shown || !node) return null;
  const { session, tree, marks } = shown;
  const isPulsed = [...marks.pulses].some(
    ([wire, pulse]) => pulse.secondsAgo < freshSeconds && (pulse.node === index || tree.wires[wire]?.to === index),
  );
  const isHalted = session.transport.halt?.node === index;
  const classes = [
    'box',
    node.kind,
    (marks.running.has(index) || isPulsed) && 'running',
    marks.results.get(index),
    isHalted && 'halted',
  ];
  return (
    <div className={classes.filter(Boolean).join(' ')} title={`${placeOf(node)}\n${node.ports}`}>
      <header>
        {node.kind !== 'part' && <BreakpointButton session={session} tree={tree} node={index} />}
        <b>{typeOf(node)}</b>
      </header>
      <p>{gistOf(node)}</p>
      <Ports names={tree.is_flow_graph ? node.inputs : ['']} side={Position.Left} />
      <Ports names={tree.is_flow_graph ? node.outputs : ['']} side={Position.Right} />
    </div>
  );
}

const nodeTypes = { box: Box };

function edgeOf({ from, to, output, input, wire, transition }: Join, place: number, marks: Marks): Edge {
  const pulse = marks.pulses.get(wire ?? -1);
  const isLit = pulse
    ? pulse.secondsAgo < freshSeconds
    : wire === undefined && transition === undefined && marks.running.has(to);
  return {
    id: String(place),
    source: String(from),
    target: String(to),
    sourceHandle: String(output),
    targetHandle: String(input),
    className: isLit ? 'lit' : pulse ? 'fired' : transition === undefined ? '' : 'transition',
    label: pulse && [pulse.agent, brief(pulse.value)].filter(Boolean).join(' · '),
  };
}

function Drawing(props: BehaviourProps): ReactNode {
  const { tree, marks } = props;
  const { nodes, joins } = useMemo(() => {
    const { boxes, joins } = layOut(tree);
    return {
      joins,
      nodes: boxes.map(
        ({ node, x, y, width, height }): Node => ({
          id: String(node),
          type: 'box',
          position: { x, y },
          width,
          height,
          data: {},
        }),
      ),
    };
  }, [tree]);
  return (
    <Shown value={props}>
      <ReactFlow
        defaultNodes={nodes}
        edges={joins.map((join, place) => edgeOf(join, place, marks))}
        nodeTypes={nodeTypes}
        minZoom={0.1}
        fitView
        fitViewOptions={{ padding: 0.04, maxZoom: 1.1 }}
        nodesConnectable={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
      >
        <Background />
        <Controls showInteractive={false} />
      </ReactFlow>
    </Shown>
  );
}

export function Graph(props: BehaviourProps): ReactNode {
  const { id, nodes } = props.tree;
  return (
    <section className="graph" aria-label="Graph">
      {nodes.length <= mostNodes ? (
        <Drawing key={id} {...props} />
      ) : (
        <p className="empty">With {nodes.length} nodes, it is too large to draw.</p>
      )}
    </section>
  );
}
