// What is seen, heard and felt of those who are puppets: their moves, wounds, deaths and raisings.
import { Vector3 } from 'three';
import type { SoundName } from '../audio/recipes.ts';
import { bladeOf, type Frame } from '../link/frame.ts';
import { poseOf } from '../link/poses.ts';
import { type Happening, playerName } from '../link/protocol.ts';
import { isArmed } from './blades.ts';
import { isGiant } from './costumes.ts';
import type { Director } from './director.ts';
import type { Puppet } from './puppet.ts';
import { actOf } from './stances.ts';
import type { Theatre } from './theatre.ts';

const hitStopSeconds = 0.075;
/** On the world's clock. */
const slowMotionSeconds = 0.6;
/** One who is gone this soon after its death has left no corpse. */
const lingeringSeconds = 1;
const raisingColour = '#5cffb0';
const notifySounds: SoundName[] = ['swish', 'heave', 'charge', 'scuff', 'ready', 'roar', 'slam'];

export class MeleeDirector {
  private slowUntil = Number.NEGATIVE_INFINITY;
  private clock = 0;

  constructor(
    private readonly theatre: Theatre,
    private readonly director: Director,
  ) {}

  forget(): void {
    this.slowUntil = Number.NEGATIVE_INFINITY;
  }

  /** At each drawing, with the world's clock. */
  keepTime(clock: number): void {
    const { transport, view } = this.theatre.session;
    this.clock = clock;
    transport.setSlowMotion(clock < this.slowUntil && view !== 'inspect' && !transport.isPaused);
  }

  /** Returns whether nothing is left to show of it. */
  show(happening: Happening, frame: Frame, clock: number): boolean {
    const { puppets, effects } = this.theatre;
    const { type, agent, text } = happening;
    const puppet = puppets.find(agent);
    const place = new Vector3(...happening.position);
    if (type === 'spawned') this.enter(agent, frame);
    if (!puppet) return false;
    if (type === 'hit') return this.wound(puppet, happening, frame, clock);
    if (type === 'died') {
      puppet.diedAt = clock;
      if (isArmed(bladeOf(frame, happening.other)) && this.isCloseUp(happening, frame))
        this.slowUntil = clock + slowMotionSeconds;
    } else if (type === 'notify') {
      this.notify(puppet, text, frame);
    } else if (type === 'deflected') {
      effects.star(place, '#fff3b0', 1.2);
      for (let i = 0; i < 3; i++) effects.sparks(place);
      this.director.sound('clang', place);
      this.punch(happening, frame, 0.5, 1.3);
    } else if (type === 'evaded') {
      effects.shimmer(puppet.place, 0.4, puppet.member.height, '#bfe4ff', 8);
    } else if (type === 'revived') {
      puppet.diedAt = null;
      effects.shimmer(puppet.place, 0.7, 2.2, raisingColour, 40);
      effects.ripples.add(puppet.place, 2, raisingColour);
      this.director.sound('raise', puppet.place);
    } else if (type === 'task' && happening.other === 'animation') {
      const act = actOf(text);
      puppet.act = act ? { ...act, since: clock } : null;
    } else if (type === 'state' && text === 'gib') {
      puppet.isGibbed = true;
    }
    return false;
  }

  /** What becomes of one who has died and left the world. */
  bury(puppet: Puppet): void {
    const { debris, effects } = this.theatre;
    const { place, member, limbs, blow, costume } = puppet;
    if (this.director.isInHead(member.name)) return;
    if (puppet.isGibbed) {
      const chest = place.clone().setY(place.y + 0.6 * member.height);
      effects.spray(chest, new Vector3(0, 0.6, 0), costume.blood, 60);
      effects.ripples.add(place, 1.6, costume.blood);
      const loose = limbs.map((limb) => ({ ...limb, parent: -1 }));
      debris?.collapse(loose, 5, () =>
        new Vector3()
          .randomDirection()
          .multiplyScalar(4)
          .setY(3 + 4 * Math.random())
          .add(blow.way),
      );
      this.director.sound('gib', place);
    } else if (this.clock - (puppet.diedAt ?? 0) < lingeringSeconds) {
      debris?.collapse(limbs, costume.hasCape || isGiant(member) ? 2.5 : 5, ({ y }) =>
        blow.way
          .clone()
          .multiplyScalar((5 * (y - place.y)) / member.height)
          .setY(1.8),
      );
    } else {
      effects.dust(place, 1);
    }
  }

  /** A fighter begins with its eyes on its foe, wherever the person was looking. */
  private enter(agent: string, frame: Frame): void {
    const { puppets, firstPerson, springArm } = this.theatre;
    puppets.renew(agent);
    const foe = frame.blades.find((blade) => blade.agent !== playerName);
    const [own, other] = [poseOf(frame, playerName), foe && poseOf(frame, foe.agent)];
    if (agent !== playerName || !firstPerson.isFencing || frame.blades.length !== 2 || !own || !other) return;
    firstPerson.turn(Math.atan2(other.x - own.x, other.z - own.z) - firstPerson.yaw, -firstPerson.pitch);
    springArm.reset();
  }

  private wound(puppet: Puppet, hit: Happening, frame: Frame, clock: number): boolean {
    const { effects, puppets } = this.theatre;
    const place = new Vector3(...hit.position);
    const isCut = bladeOf(frame, hit.other) !== undefined && !this.director.weaponNamed(hit.text);
    const from = puppets.find(hit.other)?.place ?? new Vector3(...hit.end);
    puppet.blow.clock = clock;
    puppet.blow.way.subVectors(puppet.place, from).setY(0).normalize();
    if (this.director.isInHead(hit.agent)) return false;
    effects.spray(place, puppet.blow.way, puppet.costume.blood, isCut ? 26 : 5);
    if (isCut) {
      effects.star(place, '#ffffff', 0.9);
      this.director.sound('cut', place);
      this.punch(hit, frame, hit.agent === playerName ? 0.9 : 0.6, 1);
    } else {
      this.director.confirm(hit);
    }
    return true;
  }

  /** Whether the picture is about these two, so that time may stop for them. */
  private isCloseUp({ agent, other }: Happening, frame: Frame): boolean {
    const { session, firstPerson } = this.theatre;
    if (session.view === 'play') return firstPerson.isFencing && [agent, other].includes(playerName);
    return session.view === 'watch' && frame.cast.length <= 2;
  }

  private punch(happening: Happening, frame: Frame, shake: number, stops: number): void {
    if (!this.isCloseUp(happening, frame)) return;
    this.theatre.shake.jolt(shake);
    this.theatre.session.playhead.hold(stops * hitStopSeconds);
  }

  private notify({ place, member }: Puppet, name: string, frame: Frame): void {
    const { effects } = this.theatre;
    const sound = notifySounds.find((one) => one === name);
    if (sound) this.director.sound(sound, place);
    if (name === 'dust' || name === 'scuff') effects.dust(place, 0.7);
    if (name === 'charge') effects.shimmer(place, 0.6, member.height, '#ffb03d', 16);
    if (name === 'roar') this.director.quake(place, 0.35);
    if (name !== 'slam') return;
    const ground = new Vector3(...(bladeOf(frame, member.name)?.tip ?? place.toArray())).setY(place.y);
    effects.dust(ground, 1.6);
    effects.ripples.add(ground, 2, '#f6eedb');
    this.director.quake(ground, 0.9);
  }
}
