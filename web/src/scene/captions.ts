// What stands over agents' heads: names, states and speech bubbles. And who is under the pointer.
import { type Camera, type Vector2, Vector3 } from 'three';
import { type Blend, Pose } from '../link/poses.ts';
import { type Member, playerName } from '../link/protocol.ts';
import { teamColours } from './palette.ts';
import type { Theatre } from './theatre.ts';

const bubbleSeconds = 2.5;
const mostNamed = 24;
const pickedWithinPixels = 26;

function overHead(member: Member, pose: Pose): Vector3 {
  return new Vector3(
    pose.x,
    pose.y + pose.jump + (member.flies ? member.radius : member.height * pose.stature) + 0.25,
    pose.z,
  );
}

export function addCaptions({ session, labels, bulletin, camera, debris, focus }: Theatre, blend: Blend): void {
  const frame = blend.to;
  const isPlaying = session.view === 'play';
  const since = frame.tick - bubbleSeconds * (session.stage?.tick_rate ?? 0);
  const bubbles = bulletin.since(since, 'task').filter((task) => task.other === 'bubble');
  const speech = new Map(bubbles.map(({ agent, text }) => [agent, text]));
  const ownTeam = frame.cast[frame.slots.get(playerName) ?? -1]?.team;

  const pose = new Pose();
  const nearest: { slot: number; distance: number }[] = [];
  for (const [slot, { name }] of frame.cast.entries()) {
    const distance = name === session.selected ? 0 : focus.distanceTo(pose.read(frame, slot));
    // In a throng, names would hide everything.
    if (frame.cast.length <= 4 * mostNamed || distance < 6) nearest.push({ slot, distance });
  }
  for (const { slot } of nearest.sort((a, b) => a.distance - b.distance).slice(0, mostNamed)) {
    const member = frame.cast[slot];
    if (!member || blend.read(slot, pose).health === 0 || (isPlaying && member.name === playerName)) continue;
    const at = overHead(member, pose);
    const isFriend = member.team === ownTeam && ownTeam !== '';
    if (isPlaying && !isFriend && (debris?.hides(camera.position, at.clone().setY(at.y - 0.4)) ?? true)) continue;
    const colour = teamColours.of(member.team);
    const state = session.view === 'inspect' ? frame.states[pose.state] : '';
    const text = state ? `${member.name} · ${state}` : member.name;
    const kind = member.name === session.selected && !isPlaying ? 'selected' : 'name';
    const isNamed = !isPlaying || isFriend || camera.position.distanceTo(at) < 20;
    if (isNamed) labels.add({ at, text, kind, colour, health: pose.health > 0 ? pose.health : undefined });
    const said = speech.get(member.name);
    if (said) labels.add({ at, text: said, kind: 'bubble', colour });
  }
}

/** `pointer` is in pixels of a view of `size`. Empty if nobody is near it. */
export function agentAt(blend: Blend, camera: Camera, pointer: Vector2, size: Vector2): string {
  const pose = new Pose();
  let best = { name: '', pixels: pickedWithinPixels };
  for (const [slot, member] of blend.to.cast.entries()) {
    const top = overHead(member, blend.read(slot, pose));
    for (const share of [0, 0.4, 0.8]) {
      const spot = top.clone().lerp(pose, share).project(camera);
      const pixels = Math.hypot(((spot.x + 1) * size.x) / 2 - pointer.x, ((1 - spot.y) * size.y) / 2 - pointer.y);
      if (spot.z < 1 && pixels < best.pixels) best = { name: member.name, pixels };
    }
  }
  return best.name;
}
