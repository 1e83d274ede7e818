// What stands over agents' heads: names, states and speech bubbles. And who is under the pointer.
import { type Camera, type Vector2, Vector3 } from 'three';
import type { Frame } from '../link/frame.ts';
import { type Blend, Pose } from '../link/poses.ts';
import { type Member, playerName } from '../link/protocol.ts';
import { addFloaters, addHealthBar } from './fight_captions.ts';
import { teamColours } from './palette.ts';
import type { Theatre } from './theatre.ts';
import { addWaypoint } from './tour.ts';

const bubbleSeconds = 2.5;
const speechSeconds = 4;
const earshotMetres = 40;
const mostNamed = 24;
const pickedWithinPixels = 26;

function overHead(member: Member, pose: Pose): Vector3 {
  return new Vector3(
    pose.x,
    pose.y + pose.jump + (member.flies ? member.radius : member.height * pose.stature) + 0.25,
    pose.z,
  );
}

/** In a living world, what is logged is said aloud. */
function addSpeech({ session: { stage, view }, folk, labels, bulletin, focus }: Theatre, blend: Blend): void {
  const since = (seconds: number): number => blend.to.tick - seconds * (stage?.tick_rate ?? 0);
  const logs = stage?.has_calendar ? bulletin.since(since(speechSeconds), 'log') : [];
  const said = [...logs, ...bulletin.since(since(bubbleSeconds), 'task')];
  for (const [name, text] of new Map(said.map((item) => [item.agent, item.text]))) {
    const [pose, member] = [blend.find(name), blend.to.cast[blend.to.slots.get(name) ?? -1]];
    if (!pose || !member || (view === 'play' && (name === playerName || focus.distanceTo(pose) > earshotMetres)))
      continue;
    labels.add({
      at: folk.find(name)?.overHead(pose) ?? overHead(member, pose),
      text,
      kind: 'bubble',
      colour: teamColours.of(member.team),
    });
  }
}

export function addCaptions(theatre: Theatre, blend: Blend): void {
  addSpeech(theatre, blend);
  if (theatre.session.view !== 'inspect') addFloaters(theatre, blend);
  addWaypoint(theatre, blend);
  // There, clothes tell who is who.
  if (!theatre.session.stage?.has_calendar || theatre.session.view !== 'play') addNames(theatre, blend);
}

function addNames(theatre: Theatre, blend: Blend): void {
  const { session, folk, labels, camera, debris, focus } = theatre;
  const frame = blend.to;
  const isPlaying = session.view === 'play';
  const ownTeam = frame.cast[frame.slots.get(playerName) ?? -1]?.team;

  const pose = new Pose();
  const nearest: { slot: number; distance: number }[] = [];
  for (const [slot, { name, traits }] of frame.cast.entries()) {
    pose.read(frame, slot);
    const distance = name === session.selected ? 0 : focus.distanceTo(pose);
    const hasBar = traits.length > 0 && session.view !== 'inspect' && distance > 0;
    // In a throng, names would hide everything.
    if (hasBar ? pose.health < 1 : frame.cast.length <= 4 * mostNamed || distance < 6) nearest.push({ slot, distance });
  }
  for (const { slot } of nearest.sort((a, b) => a.distance - b.distance).slice(0, mostNamed)) {
    const member = frame.cast[slot];
    if (!member || blend.read(slot, pose).health === 0 || (isPlaying && member.name === playerName)) continue;
    const at = folk.find(member.name)?.overHead(pose) ?? overHead(member, pose);
    const isFriend = member.team === ownTeam && ownTeam !== '';
    if (isPlaying && !isFriend && (debris?.hides(camera.position, at.clone().setY(at.y - 0.4)) ?? true)) continue;
    if (addHealthBar(theatre, blend, member, pose, at)) continue;
    const colour = teamColours.of(member.team);
    const state = session.view === 'inspect' ? frame.states[pose.state] : '';
    const text = state ? `${member.name} · ${state}` : member.name;
    const kind = member.name === session.selected && !isPlaying ? 'selected' : 'name';
    const isNamed = !isPlaying || isFriend || camera.position.distanceTo(at) < 20;
    if (isNamed) labels.add({ at, text, kind, colour, health: pose.health > 0 ? pose.health : undefined });
  }
}

function pixelsTo(point: Vector3, camera: Camera, pointer: Vector2, size: Vector2): number {
  const { x, y, z } = point.project(camera);
  return z < 1
    ? Math.hypot(((x + 1) * size.x) / 2 - pointer.x, ((1 - y) * size.y) / 2 - pointer.y)
    : Number.POSITIVE_INFINITY;
}

/** `pointer` is in pixels of a view of `size`. Empty if nobody is near it. */
export function agentAt(blend: Blend, camera: Camera, pointer: Vector2, size: Vector2): string {
  const pose = new Pose();
  let best = { name: '', pixels: pickedWithinPixels };
  for (const [slot, member] of blend.to.cast.entries()) {
    const top = overHead(member, blend.read(slot, pose));
    for (const share of [0, 0.4, 0.8]) {
      const pixels = pixelsTo(top.clone().lerp(pose, share), camera, pointer, size);
      if (pixels < best.pixels) best = { name: member.name, pixels };
    }
  }
  return best.name;
}

/** The same for smart objects. */
export function fixtureAt({ fixtures }: Frame, camera: Camera, pointer: Vector2, size: Vector2): string {
  let best = { name: '', pixels: pickedWithinPixels };
  for (const { name, position, places } of fixtures) {
    for (const point of [position, ...places]) {
      const pixels = pixelsTo(new Vector3(...point), camera, pointer, size);
      if (pixels < best.pixels) best = { name, pixels };
    }
  }
  return best.name;
}
