// The overlays of what agents sense, remember and mean to do.
import { Group, Vector3 } from 'three';
import type { Blend, Pose } from '../link/poses.ts';
import type { Happening, Member, Outlook, Point, Query } from '../link/protocol.ts';
import type { Session } from '../link/session.ts';
import type { Labels } from './labels.ts';
import { scoreColour, teamColours } from './palette.ts';
import { between, raised, Sketch } from './sketch.ts';

const lift = 0.12;
const noiseSeconds = 0.8;
const mostNoises = 48;
const querySeconds = 8;
const scoredPoints = 24;
const colours = {
  clear: '#16c95e',
  blocked: '#e5484d',
  memory: '#ff8b1f',
  noise: '#b14cff',
  wish: '#ffffff',
  dropped: '#6b7280',
};

interface Subject {
  outlook: Outlook;
  member: Member;
  pose: Pose;
  feet: Point;
  colour: string;
  isSelected: boolean;
}

export class MindOverlay {
  readonly group = new Group();
  /** The editor's query, which takes the place of the selected agent's last. */
  preview: Query | 'nothing' | null = null;
  private readonly onTop = new Sketch(2.5, true);
  private readonly onGround = new Sketch(1.5, false);
  private noises: { noise: Happening; tick: number }[] = [];

  constructor(
    private readonly session: Session,
    private readonly labels: Labels,
  ) {
    this.group.add(this.onTop.group, this.onGround.group);
  }

  clear(): void {
    this.noises = [];
  }

  hear(noise: Happening, tick: number): void {
    // Footsteps and bursts repeat, and one ring shows them all.
    const isRepeat = this.noises.some(
      (one) => one.noise.agent === noise.agent && one.noise.amount === noise.amount && tick - one.tick < 10,
    );
    if (!isRepeat) this.noises = [...this.noises.slice(-mostNoises), { noise, tick }];
  }

  update(blend: Blend): void {
    const { overlays, selected, showsEveryone } = this.session;
    const mind = blend.to.mind?.name === selected ? blend.to.mind : null;
    const others = showsEveryone ? blend.to.minds.filter(({ name }) => name !== selected) : [];
    for (const outlook of mind ? [mind, ...others] : others) {
      const pose = blend.find(outlook.name);
      const member = blend.to.cast[blend.to.slots.get(outlook.name) ?? -1];
      if (!pose || !member) continue;
      const feet: Point = [pose.x, pose.y + (member.flies ? 0 : lift), pose.z];
      const subject = {
        outlook,
        member,
        pose,
        feet,
        colour: teamColours.of(member.team),
        isSelected: outlook === mind,
      };
      if (subject.isSelected) this.onTop.ring(feet, member.radius + 0.4, colours.wish);
      if (overlays.has('paths')) this.drawPath(subject);
      if (overlays.has('avoidance')) this.drawAvoidance(subject);
      if (overlays.has('sight')) this.drawSight(subject);
      if (overlays.has('memory')) this.drawMemory(subject, blend.tick);
    }
    const isFresh = mind?.query && this.seconds(blend.tick - mind.query.tick) < querySeconds;
    const query = this.preview ?? (overlays.has('query') && isFresh ? mind.query : null);
    if (query && query !== 'nothing') this.drawQuery(query);
    if (overlays.has('noises')) this.drawNoises(blend.tick);
    this.onTop.show();
    this.onGround.show();
  }

  private note(at: Point, text: string, colour: string): void {
    this.labels.add({ at: new Vector3(...at), text, colour, kind: 'note' });
  }

  private seconds(ticks: number): number {
    return ticks / (this.session.stage?.tick_rate ?? 1);
  }

  private drawPath({ outlook, member, feet, colour }: Subject): void {
    const path = (outlook.travel?.path ?? []).map((point) => raised(point, member.flies ? 0 : lift));
    this.onTop.strip([feet, ...path], colour);
    for (const [i, point] of path.entries()) this.onTop.disc(point, i === path.length - 1 ? 0.35 : 0.14, colour, 1);
  }

  private drawAvoidance({ outlook, member, pose, feet, colour }: Subject): void {
    const { way = [0, 0, 0], hindrance = '' } = outlook.travel ?? {};
    const reach = Math.max(0.6 * pose.speed, 1);
    this.onTop.ring(feet, member.radius, hindrance ? colours.blocked : colour);
    if (way.some(Boolean))
      this.onTop.arrow(
        feet,
        [feet[0] + way[0] * reach, feet[1] + way[1] * reach, feet[2] + way[2] * reach],
        colours.wish,
      );
    if (pose.speed > 0.05)
      this.onTop.arrow(feet, [feet[0] + 0.6 * pose.velocityX, feet[1], feet[2] + 0.6 * pose.velocityZ], colours.clear);
    if (hindrance) this.note(feet, hindrance, colours.blocked);
  }

  private drawSight({ outlook, member, pose, feet, colour, isSelected }: Subject): void {
    const angle = (member.field_of_view * Math.PI) / 180;
    const rim = Array.from({ length: 33 }, (_, i): Point => {
      const turn = pose.yaw + angle * (i / 32 - 0.5);
      return [feet[0] + member.sight_range * Math.sin(turn), feet[1], feet[2] + member.sight_range * Math.cos(turn)];
    });
    this.onGround.fan(feet, rim, colour, isSelected ? 0.13 : 0.06);
    this.onGround.loop(member.field_of_view < 360 ? [feet, ...rim] : rim, colour);
    for (const { from, to, fraction } of outlook.look ?? []) {
      const stop = between(from, to, fraction);
      this.onTop.line(from, stop, fraction < 1 ? colours.blocked : colours.clear);
      if (fraction === 1) continue;
      this.onTop.cross(stop, 0.25, colours.blocked);
      this.onGround.dashes(stop, to, colours.dropped);
    }
  }

  private drawMemory({ outlook, feet, isSelected }: Subject, tick: number): void {
    for (const contact of outlook.memory?.contacts.filter((one) => !one.is_visible) ?? []) {
      const place = raised(contact.position, lift);
      for (const metres of [0, 1.7]) this.onTop.ring(raised(place, metres), 0.35, colours.memory);
      this.onTop.line(place, raised(place, 1.7), colours.memory);
      this.onGround.dashes(feet, place, colours.memory);
      const how =
        contact.awareness < 1
          ? `suspected ${Math.round(100 * contact.awareness)}%`
          : `${contact.sense}, ${Math.max(this.seconds(tick - contact.sensed_at), 0).toFixed(1)} s ago`;
      if (isSelected) this.note(raised(place, -0.9), `${contact.target}? ${how}`, colours.memory);
    }
  }

  private drawQuery({ points }: Query): void {
    const scores = points.filter((point) => point.dropped_by < 0).map((point) => point.score);
    const [least, most] = [Math.min(...scores), Math.max(...scores)];
    for (const [place, point] of points.entries()) {
      const at = raised(point.position, lift);
      if (point.dropped_by >= 0) {
        this.onGround.cross(at, 0.2, colours.dropped);
        continue;
      }
      const colour = scoreColour(most > least ? (point.score - least) / (most - least) : 1);
      this.onTop.disc(at, 0.32, colour, 0.95);
      if (point.is_picked) this.onTop.ring(at, 0.6, colours.wish);
      if (place < scoredPoints) this.note(raised(at, 0.4), point.score.toFixed(2), colour);
    }
  }

  private drawNoises(now: number): void {
    for (const { noise, tick } of this.noises) {
      const share = Math.max(this.seconds(now - tick), 0) / noiseSeconds;
      if (share > 1) continue;
      const at = raised(noise.position, lift);
      this.onTop.ring(at, 0.5 + 2.5 * share, colours.noise);
      this.onGround.ring(at, noise.amount, colours.noise);
    }
  }
}
