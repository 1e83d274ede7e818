// What floats over a fight: lives, health, warnings, damage, and a word for a parry.
import { Vector3 } from 'three';
import { bladeOf } from '../link/frame.ts';
import type { Blend, Pose } from '../link/poses.ts';
import { type Member, playerName } from '../link/protocol.ts';
import { isArmed, isStrong } from './blades.ts';
import { teamColours } from './palette.ts';
import type { Theatre } from './theatre.ts';

const floatingSeconds = 0.9;
const mostNumbers = 24;
const mostPips = 20;

/** Returns whether it needs no name: a fighter with a sword, or one of a wave. */
export function addHealthBar(
  { labels, session }: Theatre,
  blend: Blend,
  member: Member,
  pose: Pose,
  at: Vector3,
): boolean {
  if (
    session.view === 'inspect' ||
    (session.view === 'watch' && member.name === session.selected && member.traits.length > 0)
  )
    return false;
  const blade = bladeOf(blend.to, member.name);
  if (blade && isArmed(blade)) {
    const lives = blade.max_lives <= mostPips ? blade.max_lives : 1;
    labels.add({ at, text: '', kind: 'lives', colour: teamColours.of(member.team), health: pose.health, lives });
    if (blade.phase === 'wind_up' && isStrong(blade, member)) labels.add({ at, text: '!', kind: 'warning' });
    return true;
  }
  if (member.traits.length > 0 && pose.health < 1)
    labels.add({ at, text: '', kind: 'bar', colour: 'var(--bad)', health: pose.health });
  return member.traits.length > 0;
}

/** The damage that the player does, where health is not counted in shares or lives; and parries. */
export function addFloaters({ labels, bulletin, session, camera }: Theatre, blend: Blend): void {
  const ticks = floatingSeconds * (session.stage?.tick_rate ?? 0);
  const recent = (type: string) => bulletin.since(blend.tick - ticks, type);
  const hits = recent('hit').filter(
    ({ agent, other, amount }) => other === playerName && agent !== other && amount > 1,
  );
  const words = new Map([
    ['deflected', 'Blocked'],
    ['evaded', 'Dodged'],
  ]);
  for (const item of [...hits.slice(-mostNumbers), ...recent('deflected'), ...recent('evaded')]) {
    const age = Math.max(blend.tick - item.tick, 0) / ticks;
    const at = new Vector3(...item.position);
    // It drifts as far in the picture, however far away it is.
    const drift = new Vector3(
      (item.id % 2 ? 1 : -1) * (0.3 + 0.25 * (item.id % 3)) * (0.4 + age),
      0.25 + Math.sqrt(age),
      0,
    );
    at.add(drift.multiplyScalar(0.11 * at.distanceTo(camera.position)).applyQuaternion(camera.quaternion));
    const text = words.get(item.type) ?? String(Math.round(item.amount));
    labels.add({ at, text, kind: item.detail === 'head' ? 'weak' : 'damage', opacity: Math.min(3 * (1 - age), 1) });
  }
}
