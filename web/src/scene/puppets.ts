// Those who have blades, and those who share a world with them: posed one by one, so that a hand can hold a blade.
import { bladeOf, type Frame } from '../link/frame.ts';
import { type Blend, Pose } from '../link/poses.ts';
import { type Blade, type Member, type Point, playerName, type StageFacts } from '../link/protocol.ts';
import type { Brushes } from './batch.ts';
import { dangerColour, drawGuard, drawHeading, drawWarning, isArmed, isStrong } from './blades.ts';
import { costumeOf } from './costumes.ts';
import { gunKindOf } from './models.ts';
import { teamColours } from './palette.ts';
import { Puppet } from './puppet.ts';
import { Sketch } from './sketch.ts';

/** Posing more would take too long, so the rest are left to Characters. */
const mostPuppets = 150;

/** A stooping monster at arm's length would have the camera inside it, so it is drawn further along the line of sight. */
function keepOff(eyes: Pose, { member, costume }: Puppet, pose: Pose, blade: Blade | undefined): Blade | undefined {
  const [x, z] = [pose.x - eyes.x, pose.z - eyes.z];
  const least = 0.6 + member.height * (0.15 + costume.stoop);
  const further = least / Math.max(Math.hypot(x, z), 0.01) - 1;
  if (further <= 0 || pose.health === 0) return blade;
  const moved = (point: Point): Point => [point[0] + x * further, point[1], point[2] + z * further];
  [pose.x, pose.y, pose.z] = moved([pose.x, pose.y, pose.z]);
  return blade && { ...blade, grip: moved(blade.grip), tip: moved(blade.tip) };
}

export class Puppets {
  private readonly sketch = new Sketch(2, false);
  readonly group = this.sketch.group;
  private puppets = new Map<string, Puppet>();
  private cast: Member[] | null = null;
  private hasSeenBlades = false;

  /** `onGone` gets each that has died and left the cast. */
  constructor(
    private readonly brushes: Brushes,
    private readonly onGone: (puppet: Puppet) => void,
  ) {}

  /** For a new stage. */
  reset(): void {
    this.hasSeenBlades = false;
    this.clear();
  }

  clear(): void {
    this.cast = null;
    this.puppets.clear();
  }

  find(name: string): Puppet | undefined {
    return this.puppets.get(name);
  }

  /** For one who has been spawned under the name of another. */
  renew(name: string): void {
    const old = this.find(name);
    if (old && old.diedAt !== null) this.onGone(old);
    if (this.puppets.delete(name)) this.cast = null;
  }

  /** `seconds` are the world's. `hidden` is through whose eyes the camera looks. */
  draw(blend: Blend, stage: StageFacts, seconds: number, hidden: string): void {
    if (this.cast !== blend.to.cast) this.recast(blend.to, stage);
    const { sketch } = this;
    const clock = blend.tick / stage.tick_rate;
    const [pose, eyes] = [new Pose(), blend.find(hidden)];
    for (const [name, puppet] of this.puppets) {
      const { member, costume } = puppet;
      blend.read(blend.to.slots.get(name) ?? 0, pose);
      const blade = eyes && costume.isMonster ? keepOff(eyes, puppet, pose, blend.blade(name)) : blend.blade(name);
      const weapon = stage.weapons[pose.weapon];
      puppet.pose(
        pose,
        blade,
        weapon && !costume.isMonster && !isArmed(blade) ? gunKindOf(weapon) : null,
        clock,
        seconds,
      );
      if (name === hidden) continue;
      puppet.draw(this.brushes, blade, clock);
      if (!blade || pose.health === 0) continue;
      const isHeavy = isStrong(blade, member);
      puppet.trail.follow(blade, clock, isHeavy ? '#ff8b3d' : 'white');
      puppet.trail.draw(sketch, clock);
      if (isHeavy && blade.phase === 'wind_up')
        drawWarning(sketch, blade, pose, member, name === playerName ? '#ffffff' : dangerColour);
      if (name === playerName && isArmed(blade)) drawHeading(sketch, pose);
      if (blade.kind === 'block' && blade.phase === 'active') drawGuard(sketch, pose, member);
    }
    sketch.show();
  }

  private recast(frame: Frame, stage: StageFacts): void {
    this.cast = frame.cast;
    this.hasSeenBlades ||= frame.blades.length > 0;
    const isPosed = ({ name, flies, traits }: Member): boolean =>
      !flies && traits.length === 0 && (!stage.has_calendar || bladeOf(frame, name) !== undefined);
    const make = (member: Member): Puppet => {
      const colour = teamColours.of(member.team);
      return new Puppet(member, costumeOf(member, isArmed(bladeOf(frame, member.name)), colour), colour);
    };
    for (const [name, puppet] of this.puppets) {
      if (!frame.slots.has(name) && puppet.diedAt !== null) this.onGone(puppet);
    }
    const posed = this.hasSeenBlades ? frame.cast.filter(isPosed).slice(0, mostPuppets) : [];
    this.puppets = new Map(posed.map((member) => [member.name, this.find(member.name) ?? make(member)]));
  }
}
