// The way through classics: what each zone is, where to go next, and a beacon at the way out.
import { Matrix4, Vector3 } from 'three';
import { type Frame, figureOf } from '../link/frame.ts';
import type { Blend } from '../link/poses.ts';
import { playerName, type StageFacts } from '../link/protocol.ts';
import { type Brushes, colourOf } from './batch.ts';
import { box, pair } from './shapes.ts';
import type { Theatre } from './theatre.ts';

export interface Zone {
  /** It reaches north to this z. */
  until: number;
  title: string;
  text: string;
  /** The marker to go to, and its name for the person. */
  next: [marker: string, name: string];
}

const zones: Zone[] = [
  {
    until: 4,
    title: 'The porch',
    text: 'Three kinds of enemy lie ahead. Go north into the crypt.',
    next: ['crypt', 'Crypt'],
  },
  {
    until: 32,
    title: 'The crypt',
    text: 'Monsters on a state machine. Noise wakes them, a stray hit sets them on each other, and the priest raises the dead.',
    next: ['yard', 'Yard'],
  },
  {
    until: 66,
    title: 'The yard',
    text: 'Soldiers on schedules. They take cover to reload, and lob grenades over yours.',
    next: ['lobby', 'Offices'],
  },
  {
    until: Number.POSITIVE_INFINITY,
    title: 'The offices',
    text: 'A squad that plans. It suppresses and flanks, and breaks when its leader, in the red beret, falls. Only then does the way out open.',
    next: ['way_out', 'Way out'],
  },
];

const gate = [...pair(box([0.12, 2.6, 0.12], [1.1, 1.3, 0])), box([2.32, 0.12, 0.12], [0, 2.6, 0])];
const pointer = [box([0.5, 0.5, 0.5], [0, 0, 0], 1, 0, Math.PI)];

export function zoneAt(z: number): Zone | undefined {
  return zones.find(({ until }) => z < until);
}

function markerOf({ markers }: StageFacts, name: string): Vector3 | undefined {
  const marker = markers.find((one) => one.name === name);
  return marker && new Vector3(...marker.position);
}

function isShut(frame: Frame): boolean {
  return figureOf(frame, 'is_open') === 'false';
}

export function addWaypoint({ session: { stage, view }, labels }: Theatre, blend: Blend): void {
  const pose = stage?.game === 'classics' && view === 'play' ? blend.find(playerName) : null;
  const [marker = '', name] = (pose && zoneAt(pose.z)?.next) ?? [];
  const at = stage && markerOf(stage, marker);
  if (pose && at)
    labels.add({
      text:
        marker === 'way_out' && isShut(blend.to)
          ? 'Shut until the leader falls'
          : `${name} ${Math.round(at.distanceTo(pose))} m`,
      at: at.setY(at.y + 3 + 0.12 * at.distanceTo(pose)),
      kind: 'waypoint',
    });
}

export function drawWayOut({ glowing }: Brushes, stage: StageFacts, frame: Frame, clock: number): void {
  const at = markerOf(stage, 'way_out');
  if (!at) return;
  const colour = colourOf(isShut(frame) ? '#e0453a' : '#35e07f');
  glowing.add(gate, new Matrix4().makeRotationY(Math.PI / 2).setPosition(at), colour);
  glowing.add(
    pointer,
    new Matrix4().makeRotationY(2 * clock).setPosition(at.x, at.y + 1.6 + 0.15 * Math.sin(3 * clock), at.z),
    colour,
  );
}
