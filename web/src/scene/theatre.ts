// The 3D view: it owns the scene's parts, and draws them at the playhead's time.
import type * as Rapier from '@dimforge/rapier3d-compat';
import { Box3, Group, PerspectiveCamera, Scene, Vector2, Vector3, WebGLRenderer } from 'three';
import { dotsOf } from '../link/census.ts';
import { fixtureOf } from '../link/fixtures.ts';
import type { Frame } from '../link/frame.ts';
import type { Blend } from '../link/poses.ts';
import { playerName } from '../link/protocol.ts';
import type { Navmesh, Session, Stage } from '../link/session.ts';
import { settings } from '../settings.ts';
import { drawAfflictions } from './afflictions.ts';
import { Brushes } from './batch.ts';
import { Bulletin } from './bulletin.ts';
import { addCaptions, agentAt, fixtureAt } from './captions.ts';
import { Characters } from './characters.ts';
import { lightingAt, steadyLight } from './daylight.ts';
import { Debris } from './debris.ts';
import { Director } from './director.ts';
import { Doors } from './doors.ts';
import { Effects } from './effects.ts';
import { Ringside, Shake, SpringArm } from './fight_cameras.ts';
import { Firelight } from './firelight.ts';
import { FirstPerson } from './first_person.ts';
import { Folk } from './folk.ts';
import { FreeCamera } from './free_camera.ts';
import { GroundOverlay } from './ground_overlay.ts';
import { HeldGun } from './held_gun.ts';
import { Horde } from './horde.ts';
import { Labels } from './labels.ts';
import { Level } from './level.ts';
import { MindOverlay } from './mind_overlay.ts';
import { gunKindOf, isMelee } from './models.ts';
import { ObjectOverlay } from './object_overlay.ts';
import { teamColours } from './palette.ts';
import { Probe } from './probe.ts';
import { Projectiles } from './projectiles.ts';
import { Puppets } from './puppets.ts';
import { Sky } from './sky.ts';
import { Things } from './things.ts';
import { drawWayOut } from './tour.ts';

const followingMetres = 38;
const visitingMetres = 90;
/** Of a level that has more, the rest is drawn coarsely. */
const mostTriangles = { fine: 200_000, plain: 60_000 };
const firstPersonShadowMetres = 42;
/** For this long after the last change it goes on drawing a paused world, so that the camera can come to rest. */
const settlingMilliseconds = 1200;

export class Theatre {
  readonly labels = new Labels();
  readonly bulletin = new Bulletin();
  readonly effects = new Effects();
  readonly characters = new Characters();
  readonly folk = new Folk();
  readonly brushes = new Brushes();
  readonly horde = new Horde(this.brushes);
  readonly puppets: Puppets = new Puppets(this.brushes, (puppet) => this.director.melee.bury(puppet));
  readonly springArm = new SpringArm();
  readonly shake = new Shake();
  readonly level = new Level();
  readonly doors = new Doors();
  readonly heldGun = new HeldGun();
  readonly probe = new Probe(this.labels, () => this.stir());
  readonly mindOverlay: MindOverlay;
  readonly firstPerson: FirstPerson;
  readonly freeCamera: FreeCamera;
  readonly renderer: WebGLRenderer;
  /** What the camera is about. */
  readonly focus = new Vector3();
  debris: Debris | null = null;
  /** As last drawn. */
  blend: Blend | null = null;

  private readonly scene = new Scene();
  private readonly eyes = new PerspectiveCamera();
  private readonly sky = new Sky(this.scene);
  private readonly firelight = new Firelight();
  private readonly objectOverlay: ObjectOverlay;
  private readonly things = new Things();
  private readonly projectiles = new Projectiles(this.brushes, this.effects);
  private readonly ringside = new Ringside();
  private readonly groundOverlay = new GroundOverlay(this.labels);
  private readonly overlays = new Group();
  private readonly director = new Director(this);
  private readonly size = new Vector2();
  private readonly physics: Promise<typeof Rapier> = Debris.load();
  private stage: Stage | null = null;
  private ground: Navmesh | null = null;
  private followed = '';
  private lastDrawnAt = 0;
  private lastStirredAt = 0;

  /** Throws if the browser has no WebGL. */
  constructor(
    readonly session: Session,
    private readonly frame: HTMLElement,
  ) {
    this.renderer = new WebGLRenderer({ antialias: true, powerPreference: 'high-performance' });
    this.renderer.autoClear = false;
    this.renderer.localClippingEnabled = this.renderer.shadowMap.enabled = true;
    const canvas = this.renderer.domElement;
    frame.append(canvas, this.labels.element);
    this.mindOverlay = new MindOverlay(session, this.labels);
    this.objectOverlay = new ObjectOverlay(session, this.labels);
    this.firstPerson = new FirstPerson(session, canvas);
    this.freeCamera = new FreeCamera(
      new PerspectiveCamera(),
      canvas,
      () => session.isFollowing && session.set({ isFollowing: false }),
    );
    this.overlays.add(this.groundOverlay.group, this.mindOverlay.group, this.objectOverlay.group, this.probe.group);
    this.scene.add(this.folk.group, this.doors.group, this.firelight.group, this.brushes.group, this.puppets.group);
    this.scene.add(this.level.group, this.characters.group, this.things.group, this.effects.group, this.overlays);
    this.listen(canvas);
    this.renderer.setAnimationLoop((now) => this.draw(now));
  }

  get camera(): PerspectiveCamera {
    return this.session.view === 'play' ? this.eyes : this.freeCamera.camera;
  }

  /** Has a paused world drawn again. */
  readonly stir = (): void => {
    this.lastStirredAt = performance.now();
  };

  /** Puts the free camera above and behind the player, and selects whom that was looking at. */
  leaveBody(): void {
    const ahead = this.eyes.getWorldDirection(new Vector3()).setY(0).normalize();
    const target = this.eyes.position.clone().addScaledVector(ahead, 7);
    this.freeCamera.lookFrom(
      ahead
        .multiplyScalar(-18)
        .setY(20)
        .multiplyScalar(this.firstPerson.isFencing ? 0.5 : 1),
      target.setY(target.y - 1.4),
    );
    const foe = this.firstPerson.isFencing && this.blend?.to.blades.find(({ agent }) => agent !== playerName)?.agent;
    const selected =
      foe || (this.blend && agentAt(this.blend, this.eyes, this.size.clone().divideScalar(2), this.size));
    this.session.set(selected && selected !== playerName ? { selected, isFollowing: true } : { isFollowing: false });
  }

  /** Puts the free camera over a place on the map. */
  visit(x: number, z: number): void {
    const target = new Vector3(x, this.level.relief?.at(x, z)?.height ?? this.focus.y, z);
    this.freeCamera.lookFrom(new Vector3(0, 0.77, 0.64).multiplyScalar(visitingMetres), target);
    this.session.set({ isFollowing: false });
  }

  private listen(canvas: HTMLCanvasElement): void {
    const pressedAt = new Vector2();
    canvas.addEventListener('pointerdown', (event) => pressedAt.set(event.offsetX, event.offsetY));
    canvas.addEventListener('click', (event) => {
      const pointer = new Vector2(event.offsetX, event.offsetY);
      if (this.session.view === 'play' || !this.blend || pointer.distanceTo(pressedAt) > 4) return;
      if (this.probe.onPick) return this.probe.pick(this.level, this.camera, pointer, this.size);
      const showsObjects = this.session.view === 'inspect' && this.session.overlays.has('objects');
      const selected =
        agentAt(this.blend, this.camera, pointer, this.size) ||
        (showsObjects && fixtureAt(this.blend.to, this.camera, pointer, this.size));
      if (selected) this.session.set({ selected, isFollowing: true });
    });
    canvas.addEventListener('webglcontextlost', () =>
      this.session.tell('The browser has taken WebGL away. If the picture does not come back, reload the page.', true),
    );
    canvas.addEventListener(
      'pointermove',
      (event) => (event.buttons !== 0 || this.firstPerson.isLocked) && this.stir(),
    );
    for (const type of ['wheel', 'keydown']) addEventListener(type, this.stir, { passive: true });
    new ResizeObserver(this.stir).observe(this.frame);
    this.session.subscribe(this.stir);
  }

  private draw(now: number): void {
    const { session } = this;
    const seconds = Math.min((now - this.lastDrawnAt) / 1000, 0.25);
    this.lastDrawnAt = now;
    session.transport.advance(seconds);
    const isAtRest = session.transport.isPaused && now - this.lastStirredAt > settlingMilliseconds;
    if (!session.stage || !session.navmesh || !session.frame || (isAtRest && this.blend?.to === session.frame)) return;
    this.setUp(session.stage, session.navmesh, session.frame);
    const played = session.playhead.advance(seconds, session.transport.rate);
    if (!played) return;

    const { blend, reached } = played;
    const isJump = reached.some((frame) => !frame.goes_on);
    const worldSeconds =
      isJump || !this.blend ? 0 : Math.max(blend.tick - this.blend.tick, 0) / session.stage.tick_rate;
    this.blend = blend;
    if (isJump) this.forget();
    this.shine(blend.to, session.stage);
    this.placeCamera(blend, seconds, worldSeconds);
    this.level.stream(this.focus, settings.isFine ? mostTriangles.fine : mostTriangles.plain);
    this.debris?.stream(this.level.chunks, this.focus);
    for (const frame of reached) {
      const clock = Math.min(frame.tick, blend.tick) / session.stage.tick_rate;
      this.effects.advanceTo(clock);
      this.director.perform(frame, clock);
    }
    this.director.melee.keepTime(blend.tick / session.stage.tick_rate);
    this.animate(blend, session.stage, session.navmesh, worldSeconds);
    this.render(blend, session.stage, worldSeconds);
    if (reached.some((frame) => frame.happenings.length > 0)) session.changed();
  }

  private setUp(stage: Stage, navmesh: Navmesh, frame: Frame): void {
    const isNew = this.stage !== stage;
    if (!isNew && (stage.indices.length > 0 || this.ground === navmesh)) return;
    // An edit that starts the match anew leaves the camera where it is.
    const keepsCamera = this.stage !== null && this.session.isEditing;
    [this.stage, this.ground] = [stage, navmesh];
    this.level.reset(stage, navmesh);
    if (!isNew) return;
    this.blend = null;
    teamColours.clear();
    this.sky.surround(this.level.bounds);
    if (!keepsCamera) this.survey(navmesh, frame);
    this.firelight.reset(this.level.embers());
    this.folk.reset(stage);
    this.doors.clear();
    this.characters.reset(stage);
    this.things.reset(stage);
    this.firstPerson.reset();
    this.puppets.reset();
    this.ringside.reset();
    this.debris?.dispose();
    this.debris = null;
    void this.physics.then((rapier) => {
      if (this.stage !== stage) return;
      this.debris = new Debris(rapier, stage);
      this.scene.add(this.debris.group);
      this.stir();
    });
  }

  private survey({ bounds }: Navmesh, { census }: Frame): void {
    this.freeCamera.frame(
      new Box3().setFromArray(bounds.flat().map((number) => number ?? 0)),
      this.frame.clientWidth / Math.max(this.frame.clientHeight, 1),
    );
    // From above all of a wide land, nobody could be seen.
    const busiest = dotsOf(census).filter(({ level }) => level === 0);
    const middle = busiest[Math.floor(busiest.length / 2)];
    if (middle && census.width > 3 * visitingMetres) this.visit(middle.x, middle.z);
  }

  private shine({ date }: Frame, stage: Stage): void {
    const lighting = stage.has_nights ? lightingAt(date) : steadyLight;
    this.sky.shine(lighting);
    this.heldGun.lamps.shine(lighting);
  }

  /** After a jump in time. */
  private forget(): void {
    this.effects.clear();
    this.bulletin.clear();
    this.mindOverlay.clear();
    this.horde.clear();
    this.puppets.clear();
    this.springArm.reset();
    this.director.melee.forget();
    this.debris?.restart();
  }

  private placeCamera(blend: Blend, seconds: number, worldSeconds: number): void {
    const { session, freeCamera, camera } = this;
    this.firstPerson.track(blend);
    freeCamera.isEnabled = session.view !== 'play';
    if (session.view === 'play') {
      this.firstPerson.turnByKeys(seconds);
      if (this.firstPerson.isFencing) this.springArm.place(camera, blend, this.firstPerson, this.debris, seconds);
      else this.firstPerson.place(camera, blend, seconds, worldSeconds);
      this.focus.copy(camera.position);
      this.sky.follow(
        camera.position,
        camera.getWorldDirection(new Vector3()).setY(0).setLength(20).add(this.focus),
        firstPersonShadowMetres,
      );
    } else {
      const followed = session.isFollowing ? session.selected : '';
      const fixture = fixtureOf(blend.to, followed);
      const pose = fixture ? new Vector3(...fixture.position) : blend.find(followed);
      if (pose && followed !== this.followed) freeCamera.approach(followingMetres);
      if (pose || !followed) this.followed = followed;
      const before = camera.position.clone();
      if (!pose && !freeCamera.isHandled && !session.canPlay)
        this.ringside.place(freeCamera, blend, this.debris, seconds);
      freeCamera.update(seconds, pose && new Vector3().copy(pose));
      if (before.distanceTo(camera.position) > 0.01) this.stir();
      this.focus.copy(freeCamera.target);
      this.sky.follow(camera.position, this.focus, Math.max(1.1 * freeCamera.distance, 25));
    }
    if (session.view !== 'inspect') this.shake.apply(camera, seconds);
    session.lookAt(this.focus.toArray());
    this.size.set(this.frame.clientWidth, this.frame.clientHeight);
    camera.aspect = this.size.x / Math.max(this.size.y, 1);
    camera.far = this.sky.reach;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** Each agent is drawn by the first that takes it: the horde, the puppets, the folk, the characters. */
  private drawCast(blend: Blend, stage: Stage, seconds: number): void {
    const { brushes, horde, puppets, folk } = this;
    const [eye, clock] = [this.camera.position, blend.tick / stage.tick_rate];
    const own = this.director.isInHead(playerName) ? playerName : '';
    const isTaken = (name: string): boolean => name === own || !!horde.find(name) || !!puppets.find(name);
    brushes.begin();
    horde.draw(blend, clock, seconds);
    puppets.draw(blend, stage, seconds, own);
    this.projectiles.draw(blend, stage, eye);
    drawAfflictions(brushes, blend, clock, own);
    drawWayOut(brushes, stage, blend.to, clock);
    brushes.end();
    folk.update(blend, seconds, eye, isTaken);
    this.characters.update(blend, seconds, eye, (name) => isTaken(name) || !!folk.find(name));
  }

  private animate(blend: Blend, stage: Stage, navmesh: Navmesh, seconds: number): void {
    const { session } = this;
    const isInspecting = session.view === 'inspect';
    this.drawCast(blend, stage, seconds);
    this.doors.update(blend.to, seconds);
    this.firelight.update(this.focus, stage.has_nights ? blend.to.date.daylight : 1, blend.tick / stage.tick_rate);
    const zoom = session.view === 'play' ? 1 : Math.min(Math.max(this.freeCamera.distance / 40, 1), 2.5);
    this.things.update(blend, navmesh.shapes, blend.tick / stage.tick_rate, zoom);
    this.effects.advanceTo(blend.tick / stage.tick_rate);
    this.effects.draw();
    this.debris?.update(blend, seconds);
    this.director.footsteps(blend, seconds);
    this.level.cutAbove(isInspecting && session.isCutAway ? this.focus.y + 2.2 : null);
    addCaptions(this, blend);
    this.overlays.visible = isInspecting;
    if (!isInspecting) return;
    this.mindOverlay.update(blend);
    this.probe.update(stage);
    this.objectOverlay.update(blend, this.focus);
    this.groundOverlay.update(navmesh, blend.to.shapes, session.overlays, this.focus);
  }

  private render(blend: Blend, stage: Stage, seconds: number): void {
    const { renderer, camera, size } = this;
    const pixelRatio = settings.isFine ? Math.min(devicePixelRatio, 2) : 0.75;
    if (!renderer.getSize(new Vector2()).equals(size) || renderer.getPixelRatio() !== pixelRatio)
      renderer.setDrawingBufferSize(size.x, size.y, pixelRatio);
    this.sky.hasShadows = settings.isFine;
    renderer.clear();
    renderer.render(this.scene, camera);
    this.labels.draw(camera, size.x, size.y);
    const pose = this.session.view === 'play' ? blend.find(playerName) : null;
    if (!pose || pose.health === 0 || this.firstPerson.isFencing) return;
    const weapon = stage.weapons[pose.weapon];
    const colour = teamColours.of(blend.to.cast[blend.to.slots.get(playerName) ?? -1]?.team ?? '');
    this.heldGun.update(
      camera,
      weapon ? (isMelee(weapon) ? 'fists' : gunKindOf(weapon)) : null,
      colour,
      pose.speed,
      blend.to.player.is_reloading,
      seconds,
    );
    renderer.clearDepth();
    renderer.render(this.heldGun.scene, this.heldGun.camera);
  }
}
