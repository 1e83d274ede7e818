// A tree or a flow graph as boxes that can be selected, dragged and wired.
import {
  Background,
  type Connection,
  Controls,
  type Edge,
  MarkerType,
  type Node,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
} from '@xyflow/react';
import { type DragEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import type { Diagnostic } from '../../link/answers.ts';
import type { Desk } from '../desk.ts';
import type { Draft } from '../draft.ts';
import { entranceOf } from '../forms/node_form.tsx';
import type { Element } from '../text/xml.ts';
import { edgeTypes, nodeTypes, SceneContext } from './boxes.tsx';
import { addNode, addTransition, addWire, moveNode, type Spot } from './commands.ts';
import { type Box, type Drawing, firstFolds, foldKeyOf, type Join, layOut, spotAt, stateAbove } from './layout.ts';
import { dialectOf, holdsNodes } from './trees.ts';

interface Props {
  desk: Desk;
  draft: Draft;
  tree: Element;
  blamed: Map<string, Diagnostic[]>;
}

const margin = 24;
const leastOpeningZoom = 0.7;
/** What the message under a node with a mistake may take. */
const bubble = { width: 260, height: 70 };
const transitionColour = '#a887e6';

/** React Flow measures a box's ports anew only if its id changes. */
function idOf({ element, inputs, outputs }: Box): string {
  return [element.path, element.tag, inputs.length, outputs.length].join(':');
}

function edgeOf(join: Join, place: number, { draft, blamed }: Props): Edge {
  const { kind, from, to, output, input, element, strand } = join;
  const isSelected = element?.path === draft.selected && (!draft.strand || draft.strand.join() === strand?.join());
  const isAside = kind === 'transition' && draft.selection?.tag === 'State' && from.element !== draft.selection;
  return {
    id: String(place),
    type: kind === 'wire' ? 'default' : kind,
    source: idOf(from),
    target: idOf(to),
    sourceHandle: output,
    targetHandle: input,
    className: [kind, isSelected && 'chosen', isAside && 'aside', element && blamed.has(element.path) && 'wrong']
      .filter(Boolean)
      .join(' '),
    markerEnd: kind === 'transition' ? { type: MarkerType.ArrowClosed, color: transitionColour } : undefined,
    data: { from, to },
  };
}

/** It opens on the whole graph or, if that would be too small to read, on its start. Then it keeps `shown` in view. */
function useFraming({ boxes }: Drawing, shown: Box | undefined, hasBubble: boolean) {
  const frame = useRef<HTMLElement>(null);
  const { getViewport, setViewport, viewportInitialized } = useReactFlow();
  const [opening] = useState(boxes);
  useEffect(() => {
    const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    const right = Math.max(1, ...opening.map((box) => box.x + box.width));
    const bottom = Math.max(1, ...opening.map((box) => box.y + box.height));
    const whole = Math.min((clientWidth - 2 * margin) / right, (clientHeight - 2 * margin) / bottom, 1);
    const zoom = Math.max(whole, leastOpeningZoom);
    const y = Math.min(margin, clientHeight / 2 - zoom * (opening[0]?.y ?? 0));
    if (viewportInitialized) void setViewport({ x: margin, y, zoom });
  }, [opening, setViewport, viewportInitialized]);
  const { x: left, y: top = 0, width = 0, height = 0 } = shown ?? {};
  useEffect(() => {
    if (left === undefined || !frame.current || !viewportInitialized) return;
    const { x, y, zoom } = getViewport();
    // One that can be seen stays under the pointer.
    const within = (pan: number, at: number, size: number, room: number, whole: number): number => {
      const isSeen = pan + zoom * at >= 0 && pan + zoom * (at + size / 2) <= room;
      const next = isSeen ? pan : room / 2 - zoom * (at + size / 2);
      return hasBubble ? Math.min(next, room - zoom * (at + whole) - margin / 2) : next;
    };
    const { clientWidth, clientHeight } = frame.current;
    void setViewport({
      x: within(x, left, width, clientWidth, bubble.width),
      y: within(y, top, height, clientHeight, height + bubble.height),
      zoom,
    });
  }, [left, top, width, height, hasBubble, getViewport, setViewport, viewportInitialized]);
  return frame;
}

/** Whatever is selected comes out of its folds, and stays out. */
function useFolds(tree: Element, selection: Element | undefined) {
  const [folds, setFolds] = useState(() => firstFolds(tree));
  const above: string[] = [];
  for (let state = selection && stateAbove(selection); state; state = stateAbove(state)) above.push(foldKeyOf(state));
  if (above.some((key) => folds.has(key))) setFolds(new Set([...folds].filter((key) => !above.includes(key))));
  const toggleFold = ({ element }: Box): void => {
    const [next, key] = [new Set(folds), foldKeyOf(element)];
    if (!next.delete(key)) next.add(key);
    setFolds(next);
  };
  return { folds, toggleFold };
}

function Drawn(props: Props): ReactNode {
  const { desk, draft, tree, blamed } = props;
  const { screenToFlowPosition } = useReactFlow();
  const [spot, setSpot] = useState<Spot | null>(null);
  const isFlow = dialectOf(tree) === 'flow';
  const { folds, toggleFold } = useFolds(tree, draft.selection);
  const drawing = useMemo(() => layOut(desk.nodes, tree, folds), [desk.nodes, tree, folds]);
  const nodes = useMemo(
    () =>
      drawing.boxes.map((box): Node => {
        const { x, y, width, height } = box;
        return {
          id: idOf(box),
          type: 'box',
          position: { x, y },
          width,
          height,
          measured: { width, height },
          data: { box },
        };
      }),
    [drawing],
  );
  const frame = useFraming(
    drawing,
    drawing.boxes.find(({ element }) => element.path === draft.selected),
    draft.selected !== null && blamed.has(draft.selected),
  );

  const spotOf = ({ clientX: x, clientY: y }: DragEvent): Spot | null => {
    const { dragged } = desk;
    if (!dragged || isFlow) return dragged && { path: tree.path, where: 'inside' };
    const what = 'tag' in dragged ? { moved: dragged, canWrap: false } : { canWrap: holdsNodes(dragged) };
    return spotAt(desk.nodes, drawing, screenToFlowPosition({ x, y }), what);
  };
  const hover = (event: DragEvent): void => {
    const next = spotOf(event);
    if (next) event.preventDefault();
    if (next?.path !== spot?.path || next?.where !== spot?.where) setSpot(next);
  };
  const drop = (event: DragEvent): void => {
    const [{ dragged }, at] = [desk, spotOf(event)];
    event.preventDefault();
    setSpot(null);
    desk.dragged = null;
    if (dragged && at && 'tag' in dragged) moveNode(draft, dragged.path, at);
    else if (dragged && at && 'kind' in dragged) addNode(draft, dragged, at);
  };
  const connect = ({ source, sourceHandle, target, targetHandle }: Connection): void => {
    const [from, to] = [source, target].map((id) => drawing.boxes.find((box) => idOf(box) === id));
    if (!from || !to) return;
    const end = ({ title }: Box, ports: string[], port: string | null): string =>
      ports.length > 1 ? `${title}.${port}` : title;
    if (isFlow) addWire(draft, end(from, from.outputs, sourceHandle), end(to, to.inputs, targetHandle));
    else addTransition(draft, from.element.path, to.element.path);
  };
  return (
    <section
      ref={frame}
      className="canvas"
      aria-label="Graph"
      onDragEnter={hover}
      onDragOver={hover}
      onDragLeave={(event) => !frame.current?.contains(event.relatedTarget as HTMLElement) && setSpot(null)}
      onDrop={drop}
    >
      <SceneContext value={{ desk, selected: draft.selected, spot, blamed, toggleFold }}>
        <ReactFlow
          nodes={nodes}
          edges={drawing.joins.map((join, place) => edgeOf(join, place, props))}
          nodeTypes={nodeTypes}
          edgeTypes={edgeTypes}
          minZoom={0.15}
          maxZoom={1.6}
          connectionRadius={isFlow ? 24 : 120}
          connectOnClick={false}
          nodesDraggable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          zoomOnDoubleClick={false}
          deleteKeyCode={null}
          panActivationKeyCode={null}
          selectionKeyCode={null}
          onConnect={connect}
          onPaneClick={() => draft.select(null)}
          onNodeClick={(_, { data }) => draft.select((data.box as Box).element.path)}
          onNodeDoubleClick={(_, { data }) => entranceOf(desk, draft, (data.box as Box).element)?.()}
          onEdgeClick={(_, { id }) => {
            const { element, strand } = drawing.joins[Number(id)] ?? {};
            if (element) draft.select(element.path, strand);
          }}
        >
          <Background />
          <Controls showInteractive={false} />
        </ReactFlow>
      </SceneContext>
      {drawing.boxes.length <= Number(!isFlow) && (
        <p className="invitation">Drag a node here from the palette, or click one.</p>
      )}
    </section>
  );
}

export function Canvas(props: Props): ReactNode {
  return (
    <ReactFlowProvider key={`${props.draft.name} ${props.tree.path}`}>
      <Drawn {...props} />
    </ReactFlowProvider>
  );
}
