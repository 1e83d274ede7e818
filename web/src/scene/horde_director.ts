// What is seen and heard of waves: risings, blinks, skills, and enemies that fall apart.
import { Vector3 } from 'three';
import { type Frame, memberOf, traitOf } from '../link/frame.ts';
import { poseOf } from '../link/poses.ts';
import { type Happening, playerName } from '../link/protocol.ts';
import { blinkColour, hideColourOf, isBoss } from './anatomy.ts';
import type { Director } from './director.ts';
import { effectColour } from './palette.ts';
import type { Theatre } from './theatre.ts';

export class HordeDirector {
  constructor(
    private readonly theatre: Theatre,
    private readonly director: Director,
  ) {}

  /** Returns whether nothing is left to show of it. */
  show(happening: Happening, frame: Frame, clock: number): boolean {
    const { effects, horde } = this.theatre;
    const { type, agent, text } = happening;
    const creature = horde.find(agent);
    const member = memberOf(frame, agent) ?? creature?.member;
    const place = new Vector3(...happening.position);
    if (type === 'wave_started' || type === 'wave_ended') {
      this.director.speaker.play(type === 'wave_ended' ? 'fanfare' : text === 'boss' ? 'roar' : 'horn');
    } else if (type === 'teleported' && member) {
      const [end, lift] = [new Vector3(...happening.end), new Vector3(0, member.flies ? 0 : member.height / 2, 0)];
      effects.streak(place.clone().add(lift), end.clone().add(lift), blinkColour);
      for (const feet of [place, end]) effects.shimmer(feet, member.radius, 2 * lift.y, blinkColour, 8);
      this.director.sound('blink', end);
    } else if (type === 'affected' && member && !this.director.isInHead(agent)) {
      const pose = poseOf(frame, agent);
      if (pose)
        effects.shimmer(
          new Vector3().copy(pose),
          member.radius,
          member.flies ? 0 : member.height,
          effectColour(text),
          4,
        );
    } else if (type === 'blast') {
      return this.cast(happening, frame, traitOf(member, 'skill_effect'));
    } else if (type === 'spawned' && member?.traits.length) {
      if (!member.flies) effects.dust(place, 2 * member.radius);
      effects.ripples.add(place, 3 * member.radius, hideColourOf(member));
    } else if (type === 'hit' && creature) {
      creature.hitAt = clock;
      effects.burst(place, happening.detail === 'head' ? '#ffe53d' : hideColourOf(creature.member), 5);
      this.director.confirm(happening);
    } else {
      if (type === 'died' && creature) this.shatter(happening);
      return false;
    }
    return true;
  }

  /** An aura, or a bomb that carries an effect, shows its reach in place of fire. */
  private cast({ agent, text, position, amount }: Happening, frame: Frame, effect: string): boolean {
    const { effects, debris } = this.theatre;
    const isAura = this.director.isAura(text);
    if (!isAura && !effect) return false;
    const place = new Vector3(...position);
    // A bomb's ring lies on the ground below it. At the height of the eyes it would be a band across the picture.
    const drop =
      amount *
        (debris?.clearance(place.clone().setY(place.y + 0.2), place.clone().setY(place.y + 0.2 - amount), 0.01) ?? 0) -
      0.2;
    const feet = isAura ? (poseOf(frame, agent)?.y ?? place.y) : place.y - drop;
    effects.ripples.add(place.clone().setY(feet), amount, effectColour(effect));
    if (!isAura) effects.star(place, effectColour(effect), 0.5 * amount);
    this.director.sound(isAura ? 'aura' : 'thud', place);
    return true;
  }

  private shatter({ agent, other, position, end }: Happening): void {
    const { horde, effects, debris } = this.theatre;
    const creature = horde.find(agent);
    if (!creature) return;
    const { member } = creature;
    const place = new Vector3(...position);
    const push = place
      .clone()
      .sub(new Vector3(...end))
      .setY(0)
      .setLength(2.5);
    const chest = place.clone().setY(place.y + (member.flies ? 0 : 0.8 * member.height));
    debris?.collapse(creature.limbs(), 2, () => new Vector3().randomDirection().multiplyScalar(2.5).setY(3).add(push));
    effects.burst(chest, '#ffe53d', other === playerName ? 16 : 6);
    if (!isBoss(member)) return;
    effects.blast(chest, 3);
    this.director.sound('blast', place);
    this.director.quake(place, 1);
  }
}
