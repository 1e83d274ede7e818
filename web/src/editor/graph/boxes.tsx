// How a node and a transition are drawn.
import { BaseEdge, type EdgeProps, Handle, type NodeProps, Position } from '@xyflow/react';
import { createContext, type ReactNode, useContext } from 'react';
import type { Diagnostic } from '../../link/answers.ts';
import type { Desk } from '../desk.ts';
import { everyElement } from '../text/xml.ts';
import { isTree, type Spot } from './commands.ts';
import { type Box, headHeight, portHeight } from './layout.ts';
import { dialectOf, typeOf } from './trees.ts';

export interface Scene {
  desk: Desk;
  selected: string | null;
  /** Where what is being dragged would land. */
  spot: Spot | null;
  blamed: Map<string, Diagnostic[]>;
  toggleFold: (box: Box) => void;
}

export const SceneContext = createContext<Scene | null>(null);

function Ports({ names, isInput }: { names: string[]; isInput: boolean }): ReactNode {
  return names.map((name, place) => (
    <Handle
      key={name}
      id={name}
      type={isInput ? 'target' : 'source'}
      position={isInput ? Position.Left : Position.Right}
      className="port"
      style={{ top: headHeight + (place + 0.5) * portHeight }}
    >
      <span>{name}</span>
    </Handle>
  ));
}

function NodeBox({ data }: NodeProps): ReactNode {
  const scene = useContext(SceneContext);
  if (!scene) return null;
  const { desk, selected, spot, blamed, toggleFold } = scene;
  const box = data.box as Box;
  const { element, kind, title, gist, inputs, outputs, fold } = box;
  const diagnostics = (fold === 'closed' ? everyElement(element) : [element]).flatMap(
    ({ path }) => blamed.get(path) ?? [],
  );
  const worst = diagnostics.find(({ severity }) => severity === 'error') ?? diagnostics[0];
  const [isFlow, isState] = [dialectOf(element) === 'flow', element.tag === 'State'];
  const isMovable = !isFlow && !isTree(element);
  const classes = [
    'node',
    kind,
    isFlow && inputs.length === 0 && 'trigger',
    worst?.severity,
    isMovable && 'nopan',
    element.path === selected && 'selected',
    element.path === spot?.path && `drop-${spot.where}`,
  ];
  return (
    <>
      <figure
        className={classes.filter(Boolean).join(' ')}
        aria-label={`${typeOf(element)} ${title}`.trim()}
        title={diagnostics.map(({ cause }) => cause).join('\n') || gist}
        draggable={isMovable}
        onDragStart={(event) => {
          event.dataTransfer.setData('text/x-troupe', element.path);
          desk.dragged = element;
        }}
        onDragEnd={() => {
          desk.dragged = null;
        }}
      >
        <p>
          <b>{typeOf(element)}</b> {title}
        </p>
        {gist && <p className="dim">{gist}</p>}
        {/* Its click also selects the State, so the selection is never inside a fold. */}
        {fold && (
          <button
            type="button"
            className="plain fold"
            aria-label={`${fold === 'open' ? 'Fold' : 'Unfold'} ${title}`}
            title={fold === 'open' ? 'Hide what it holds' : 'Show what it holds'}
            onClick={() => toggleFold(box)}
          >
            {fold === 'open' ? '−' : '+'}
          </button>
        )}
        {worst && <i className="badge">!</i>}
      </figure>
      {worst && element.path === selected && <p className={`bubble cause ${worst.severity}`}>{worst.cause}</p>}
      {isFlow ? (
        <>
          <Ports names={inputs} isInput />
          <Ports names={outputs} isInput={false} />
        </>
      ) : (
        <>
          <Handle id="in" type="target" position={Position.Left} isConnectable={isState} isConnectableStart={false} />
          <Handle
            id="out"
            type="source"
            position={Position.Right}
            isConnectable={isState}
            className={isState ? 'port' : ''}
            title={isState ? 'Drag to another State for a Transition' : undefined}
          />
        </>
      )}
    </>
  );
}

/** It bows out to the left of the states: further for a longer way, and for one that leads up. */
function Transition({ data, markerEnd }: EdgeProps): ReactNode {
  const { from, to } = data as { from: Box; to: Box };
  const [start, end] = [from.y + from.height - 5, to.y + 5];
  const bow = Math.min(from.x, to.x) - Math.min(24 + Math.abs(end - start) / 3.5, 124) - (end < start ? 20 : 0);
  const path = `M${from.x},${start} C${bow},${start} ${bow},${end} ${to.x},${end}`;
  return <BaseEdge path={path} markerEnd={markerEnd} interactionWidth={10} />;
}

/** Down from just after the parent, so that its children share one trunk. */
function Branch({ data }: EdgeProps): ReactNode {
  const { from, to } = data as { from: Box; to: Box };
  const [x, y, end] = [from.x + from.width, from.y + from.height / 2, to.y + to.height / 2];
  const turn = end > y ? `h12 V${end - 6} q0,6 6,6` : '';
  return <BaseEdge path={`M${x},${y} ${turn} H${to.x}`} interactionWidth={0} />;
}

export const nodeTypes = { box: NodeBox };
export const edgeTypes = { transition: Transition, branch: Branch };
