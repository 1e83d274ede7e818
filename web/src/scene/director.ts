// Turns events into what is seen and heard.
import { type PerspectiveCamera, Vector3 } from 'three';
import type { SoundName } from '../audio/recipes.ts';
import { Speaker } from '../audio/speaker.ts';
import { type Frame, teamOf } from '../link/frame.ts';
import { type Blend, Pose, poseOf } from '../link/poses.ts';
import { type Happening, type Member, playerName, type Weapon } from '../link/protocol.ts';
import { isNews } from './bulletin.ts';
import { isGiant } from './costumes.ts';
import { HordeDirector } from './horde_director.ts';
import { MeleeDirector } from './melee_director.ts';
import { type GunKind, gunKindOf, isBow, isMelee, muzzleReach } from './models.ts';
import { teamColours } from './palette.ts';
import { missileColour, missileOf } from './projectiles.ts';
import { actOf } from './stances.ts';
import type { Theatre } from './theatre.ts';

const metresPerFootstep = 1.7;
const footstepsWithinMetres = 14;
const dustColour = '#f4e7c3';
const mostWalkersHeard = 64;

export class Director {
  readonly speaker = new Speaker();
  readonly melee: MeleeDirector;
  private readonly horde: HordeDirector;
  private readonly walked = new Map<string, number>();
  private last: Frame | null = null;

  constructor(private readonly theatre: Theatre) {
    this.melee = new MeleeDirector(theatre, this);
    this.horde = new HordeDirector(theatre, this);
  }

  private get camera(): PerspectiveCamera {
    return this.theatre.camera;
  }

  /** `clock` is the world's. */
  perform(frame: Frame, clock: number): void {
    const shooters = new Set<string>();
    for (const happening of frame.happenings) {
      this.theatre.bulletin.add(happening, frame);
      if (this.melee.show(happening, frame, clock) || this.horde.show(happening, frame, clock)) continue;
      if (happening.type !== 'shot') this.show(happening, frame);
      else if (this.isConjured(happening)) this.conjure(happening, clock);
      else if (this.isByHand(happening)) this.swing(happening);
      else this.shoot(happening, shooters);
    }
    if (this.isOwn(playerName) && frame.player.is_reloading && !this.last?.player.is_reloading)
      this.speaker.play('reload');
    if (frame.standing.is_over && this.last?.standing.is_over === false) this.speaker.play('fanfare');
    this.last = frame;
  }

  footsteps(blend: Blend, seconds: number): void {
    const pose = new Pose();
    let walkers = 0;
    for (const [slot, member] of blend.to.cast.entries()) {
      if (walkers === mostWalkersHeard) break;
      blend.read(slot, pose);
      if (member.flies || pose.jump > 0 || this.camera.position.distanceTo(pose) > footstepsWithinMetres) continue;
      walkers++;
      const metres = (this.walked.get(member.name) ?? 0) + pose.speed * seconds;
      if (this.theatre.puppets.find(member.name)?.hasStepped ?? metres > metresPerFootstep)
        this.step(member, new Vector3().copy(pose));
      this.walked.set(member.name, metres % metresPerFootstep);
    }
  }

  /** Whether the camera looks through its eyes. */
  isInHead(name: string): boolean {
    return this.isOwn(name) && !this.theatre.firstPerson.isFencing;
  }

  /** Shakes the picture, the less the further away it is. */
  quake(place: Vector3, strength: number): void {
    this.theatre.shake.jolt(strength * Math.min(6 / place.distanceTo(this.camera.position), 1));
  }

  /** Lets the player hear that it has hit. */
  confirm({ other, detail }: Happening): void {
    if (this.isOwn(other)) this.speaker.play(detail === 'head' ? 'weak' : 'hit');
  }

  /** A frame does not say which weapons are auras, so it goes by the name. */
  isAura(weapon: string): boolean {
    return /aura/i.test(weapon);
  }

  private step(member: Member, place: Vector3): void {
    this.sound(isGiant(member) ? 'stomp' : 'step', place);
    if (!isGiant(member)) return;
    this.theatre.effects.dust(place, 0.8);
    this.quake(place, 0.5);
  }

  /** Whether it comes from no gun. */
  private isConjured({ text }: Happening): boolean {
    return this.isAura(text) || ['bolt', 'seeker', 'bomb', 'fireball'].includes(missileOf(this.weaponNamed(text)));
  }

  private conjure({ agent, text, position }: Happening, clock: number): void {
    Object.assign(this.theatre.horde.find(agent) ?? {}, { firedAt: clock });
    if (this.isAura(text)) return;
    const missile = missileOf(this.weaponNamed(text));
    const act = missile === 'bomb' && actOf('throw');
    if (act) Object.assign(this.theatre.puppets.find(agent) ?? {}, { act: { ...act, since: clock - 0.3 } });
    this.sound(missile === 'fireball' ? 'flame' : missile === 'bomb' ? 'swish' : 'zap', new Vector3(...position));
  }

  private isOwn(name: string): boolean {
    return name === playerName && this.theatre.session.view === 'play';
  }

  weaponNamed(weapon: string): Weapon | undefined {
    return this.theatre.session.stage?.weapons.find(({ name }) => name === weapon);
  }

  private gunOf(weapon: string): GunKind {
    return gunKindOf(this.weaponNamed(weapon));
  }

  /** Whether its weapon has no bang and no sparks. */
  private isByHand({ text }: Happening): boolean {
    const weapon = this.weaponNamed(text);
    return weapon !== undefined && (isMelee(weapon) || isBow(weapon));
  }

  private swing({ agent, position }: Happening): void {
    const { folk, characters, heldGun } = this.theatre;
    this.sound('swish', new Vector3(...position));
    characters.fire(agent, 0);
    Object.assign(folk.find(agent) ?? {}, { blow: 1 });
    if (this.isOwn(agent)) heldGun.fists.punch();
  }

  sound(name: SoundName, place: Vector3): void {
    // After a jump in time, or a step, things are shown and not heard.
    if (!this.theatre.session.transport.isPaused) this.speaker.play(name, { place, listener: this.camera });
  }

  /** `shooters` are those who have fired in this frame: a shot of many pellets bangs once. */
  private shoot({ agent, text, position, end }: Happening, shooters: Set<string>): void {
    const { effects, characters, heldGun, debris } = this.theatre;
    const [from, to] = [new Vector3(...position), new Vector3(...end)];
    const way = to.clone().sub(from).normalize();
    const muzzle = this.isOwn(agent)
      ? heldGun.muzzle(this.camera)
      : from.clone().addScaledVector(way, muzzleReach + 0.3);
    // One that ended in the player's face would fill the screen.
    const spared = Math.max(1.5 - to.distanceTo(this.camera.position), 0);
    if (from.distanceTo(to) > 1.5 + spared) effects.tracer(muzzle, to.clone().addScaledVector(way, -spared));
    const knock = from.equals(to) ? null : debris?.shoot(from, to);
    if (knock) effects.burst(knock, '#c98f52', 3);
    if (shooters.has(agent)) return;
    shooters.add(agent);
    this.sound(this.gunOf(text), from);
    characters.fire(agent, Math.asin(way.y));
    if (this.isOwn(agent)) heldGun.fire();
    else effects.muzzleFlash(muzzle, way);
  }

  private show(happening: Happening, frame: Frame): void {
    const { effects, characters, debris, shake, mindOverlay } = this.theatre;
    const { type, agent, other, amount } = happening;
    const place = new Vector3(...happening.position);
    const colour = teamColours.of(teamOf(frame, agent));
    if (type === 'impact' && this.isByHand(happening)) {
      this.sound('thud', place);
    } else if (type === 'impact' && this.isConjured(happening)) {
      effects.burst(place, missileColour(this.weaponNamed(happening.text)), 4);
    } else if (type === 'impact') {
      effects.sparks(place);
      this.sound('impact', place);
    } else if (type === 'blast') {
      effects.blast(place, amount);
      debris?.blast(place, amount);
      shake.jolt(amount / (place.distanceTo(this.camera.position) + 1));
      this.sound('blast', place);
    } else if (type === 'hit' && this.isOwn(agent)) {
      shake.jolt(0.45);
      this.speaker.play('hurt');
    } else if (type === 'hit') {
      characters.flinch(agent);
      effects.burst(place, this.isByHand(happening) ? dustColour : colour, 5);
      if (this.isByHand(happening)) this.sound('thud', place);
      else if (this.isOwn(other)) this.speaker.play('hit');
    } else if (type === 'died') {
      this.kill(happening, frame);
    } else if (type === 'picked_up' || (type === 'spawned' && frame.tick > 1)) {
      if (!this.isOwn(agent)) effects.burst(place.clone().setY(place.y + 1), colour, 14);
      if (type === 'picked_up') this.sound('pickup', place);
    } else if (type === 'announced' && isNews(happening, this.theatre.session.stage)) {
      this.speaker.play(happening.text === 'scored' ? 'fanfare' : 'news');
    } else if (type === 'noise') {
      mindOverlay.hear(happening, frame.tick);
    }
  }

  private kill({ agent, other, position, end }: Happening, frame: Frame): void {
    // If frames were skipped, the dead one may have gone already.
    const seen = frame.slots.has(agent) ? frame : this.last;
    const member = seen?.cast[seen.slots.get(agent) ?? -1];
    const pose = seen && poseOf(seen, agent);
    const weapon = this.theatre.session.stage?.weapons[pose?.weapon ?? -1];
    const fallsByItself = this.theatre.puppets.find(agent) ?? this.theatre.horde.find(agent);
    if (member && pose && !fallsByItself)
      this.theatre.debris?.fell(member, pose, weapon ? gunKindOf(weapon) : null, end, this.theatre.folk.find(agent));
    this.sound('death', new Vector3(...position));
    if (this.isOwn(other) && other !== agent) this.speaker.play('kill');
  }
}
