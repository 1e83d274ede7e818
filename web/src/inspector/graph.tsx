// A behaviour as boxes and lines: a tree or a state machine with its live branch, or a flow graph with its pulses.
import {
  Background,
  BaseEdge,
  Controls,
  type Edge,
  type EdgeProps,
  Handle,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
} from '@xyflow/react';
import { createContext, type ReactNode, useContext, useEffect, useMemo, useState } from 'react';
import { headHeight, type Join, layOut, portHeight } from './layout.ts';

import { type BehaviourProps, BreakpointButton } from './outline.tsx';
import { brief, gistOf, placeOf, portsOf, typeOf } from './wording.ts';
import '@xyflow/react/dist/style.css';
import './graph.css';

const freshSeconds = 1.5;
const mostNodes = 1500;
const Shown = createContext<BehaviourProps | null>(null);

function Ports({ names, side }: { names: string[]; side: Position }): ReactNode {
  const type = side === Position.Left || side === Position.Top ? 'target' : 'source';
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
    tree.nodes[index + 1]?.parent === index && 'parent',
  ];
  return (
    <div className={classes.filter(Boolean).join(' ')} title={`${placeOf(node)}\n${node.ports}`}>
      <header>
        {node.kind !== 'part' && <BreakpointButton session={session} tree={tree} node={index} />}
        <b>{typeOf(node)}</b>
      </header>
      <p>{gistOf(node)}</p>
      {tree.is_flow_graph ? (
        <>
          <Ports names={node.inputs} side={Position.Left} />
          <Ports names={node.outputs} side={Position.Right} />
        </>
      ) : (
        <>
          <Ports names={['']} side={Position.Top} />
          <Ports names={['']} side={Position.Bottom} />
        </>
      )}
    </div>
  );
}

/** It dips below the row of states, and rises into the one that it leads to. */
function Transition({ sourceX, sourceY, targetX, targetY, label }: EdgeProps): ReactNode {
  const end = targetY + headHeight;
  const low = Math.max(sourceY, end) + 14;
  return (
    <BaseEdge
      path={`M${sourceX},${sourceY} L${sourceX},${low} L${targetX},${low} L${targetX},${end} m-4,7 l4,-7 l4,7`}
      label={label}
      labelX={targetX}
      labelY={low + 9}
    />
  );
}

const nodeTypes = { box: Box };
const edgeTypes = { transition: Transition };

function edgeOf(
  { from, to, output, input, wire, transition }: Join,
  place: number,
  { tree, marks }: BehaviourProps,
): Edge {
  const edge = {
    id: String(place),
    source: String(from),
    target: String(to),
    sourceHandle: String(output),
    targetHandle: String(input),
  };
  const cause = tree.nodes[transition ?? -1];
  if (cause) {
    // All of them at once would be a tangle, so only the ways out of the live state are shown.
    const twins = tree.nodes.filter(
      (node) =>
        node.parent === from && node.type === cause.type && portsOf(node).get('to') === portsOf(cause).get('to'),
    );
    const label = twins
      .flatMap((twin) => [...portsOf(twin)].flatMap(([name, value]) => (name === 'to' ? [] : value)))
      .join(', ');
    return { ...edge, className: 'transition', label, hidden: !marks.running.has(from), type: 'transition' };
  }
  const pulse = marks.pulses.get(wire ?? -1);
  const isLit = pulse ? pulse.secondsAgo < freshSeconds : wire === undefined && marks.running.has(to);
  return {
    ...edge,
    className: isLit ? 'lit' : pulse ? 'fired' : '',
    label: pulse && [pulse.agent, brief(pulse.value)].filter(Boolean).join(' · '),
  };
}

function endsOfLastPulses({ tree, marks }: BehaviourProps): { id: string }[] {
  const latest = Math.min(...[...marks.pulses.values()].map(({ secondsAgo }) => secondsAgo));
  const wires = tree.wires.filter((_, wire) => marks.pulses.get(wire)?.secondsAgo === latest);
  return wires.flatMap(({ from, to }) => [{ id: String(from) }, { id: String(to) }]);
}

function Drawing(props: BehaviourProps): ReactNode {
  const { tree, marks } = props;
  const { fitView } = useReactFlow();
  // The live branch is open, and so is whatever has been clicked.
  const [opened, setOpened] = useState<number[]>([]);
  const open = [...(tree.is_flow_graph ? [] : marks.running), ...opened].join();
  const { nodes, joins } = useMemo(() => {
    const { boxes, joins } = layOut(tree, new Set(open.split(',').map(Number)));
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
  }, [tree, open]);
  const [isSteered, setSteered] = useState(false);
  // A whole flow graph would be too small to read, so it opens on the wires that fired last.
  const [opening] = useState(() => endsOfLastPulses(props));
  useEffect(() => {
    if (!isSteered)
      void fitView({ nodes: opening.length > 0 ? opening : nodes, padding: 0.05, minZoom: 0.6, maxZoom: 0.9 });
  }, [nodes, opening, isSteered, fitView]);
  const toggle = (node: number): void =>
    setOpened(opened.includes(node) ? opened.filter((one) => one !== node) : [...opened, node]);
  return (
    <Shown value={props}>
      <ReactFlow
        nodes={nodes}
        edges={joins.map((join, place) => edgeOf(join, place, props))}
        nodeTypes={nodeTypes}
        edgeTypes={edgeTypes}
        minZoom={0.1}
        nodesDraggable={false}
        nodesConnectable={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        onMoveStart={(event) => event && setSteered(true)}
        onNodeClick={(event, { id }) => !(event.target instanceof HTMLButtonElement) && toggle(Number(id))}
      >
        <Background />
        <Controls
          showInteractive={false}
          onFitView={() => setSteered(tree.is_flow_graph)}
          onZoomIn={() => setSteered(true)}
          onZoomOut={() => setSteered(true)}
        />
      </ReactFlow>
    </Shown>
  );
}

export function Graph(props: BehaviourProps): ReactNode {
  const { id, nodes, is_flow_graph } = props.tree;
  return (
    <section className="graph" aria-label="Graph">
      {is_flow_graph && nodes.length > mostNodes ? (
        <p className="empty">With {nodes.length} nodes and wires, it is too large to draw.</p>
      ) : (
        <ReactFlowProvider key={id}>
          <Drawing {...props} />
        </ReactFlowProvider>
      )}
    </section>
  );
}
