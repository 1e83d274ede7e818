// Tracers, sparks, smoke and blasts: small instanced shapes that live for a moment.
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  MeshBasicMaterial,
  Object3D,
  Vector3,
} from 'three';
import { Ripples } from './ripples.ts';

const capacity = 2000;
const tracerSpeed = 160;

interface Particle {
  position: Vector3;
  velocity: Vector3;
  colour: Color;
  size: number;
  /** Metres along its way; by default its size. */
  length?: number;
  life: number;
  gravity?: number;
  drag?: number;
  /** Whether it swells before it shrinks. */
  swells?: boolean;
}

class Swarm {
  readonly mesh: InstancedMesh;
  private particles: (Particle & { age: number })[] = [];
  private readonly placer = new Object3D();

  constructor(geometry: BufferGeometry, opacity: number) {
    const material = new MeshBasicMaterial({ transparent: opacity < 1, opacity, depthWrite: opacity === 1 });
    this.mesh = new InstancedMesh(geometry, material, capacity);
    this.mesh.frustumCulled = false;
    this.mesh.setColorAt(0, new Color());
  }

  add(particle: Particle): void {
    if (this.particles.length < capacity) this.particles.push({ ...particle, age: 0 });
  }

  clear(): void {
    this.particles = [];
  }

  advance(seconds: number): void {
    for (const one of this.particles) {
      one.age += seconds;
      one.velocity.multiplyScalar(Math.exp(-(one.drag ?? 0) * seconds)).y -= (one.gravity ?? 0) * seconds;
      one.position.addScaledVector(one.velocity, seconds);
    }
    this.particles = this.particles.filter((one) => one.age < one.life);
  }

  draw(): void {
    const placer = this.placer;
    const ahead = new Vector3();
    for (const [i, one] of this.particles.entries()) {
      const share = one.age / one.life;
      const size = one.size * (one.swells ? Math.sin(Math.PI * (0.15 + 0.85 * share ** 0.6)) : 1 - share ** 3);
      placer.position.copy(one.position);
      placer.lookAt(ahead.addVectors(one.position, one.velocity));
      placer.scale.set(size, size, one.length ?? size);
      placer.updateMatrix();
      this.mesh.setMatrixAt(i, placer.matrix);
      this.mesh.setColorAt(i, one.colour);
    }
    this.mesh.count = this.particles.length;
    this.mesh.instanceMatrix.needsUpdate = true;
    if (this.mesh.instanceColor) this.mesh.instanceColor.needsUpdate = true;
  }
}

function scatter(speed: number, lift = 0): Vector3 {
  const velocity = new Vector3().randomDirection().multiplyScalar(speed * (0.4 + 0.6 * Math.random()));
  velocity.y += lift;
  return velocity;
}

const fire = ['#fff3b0', '#ffc53d', '#ff8b3d'].map((colour) => new Color(colour)) as [Color, Color, Color];
const dust = new Color('#d9d2c4');
const chalk = new Color('#f6eedb');
const soot = new Color('#5b5860');

export class Effects {
  readonly group = new Group();
  readonly ripples = new Ripples();
  private readonly shards = new Swarm(new BoxGeometry(), 1);
  private readonly flames = new Swarm(new IcosahedronGeometry(0.5), 1);
  private readonly smoke = new Swarm(new IcosahedronGeometry(0.5), 0.5);
  private readonly swarms = [this.shards, this.flames, this.smoke];
  private clock = 0;

  constructor() {
    this.group.add(this.ripples.group, ...this.swarms.map((swarm) => swarm.mesh));
  }

  clear(): void {
    for (const swarm of this.swarms) swarm.clear();
    this.ripples.clear();
  }

  /** To a time on the world's clock. */
  advanceTo(clock: number): void {
    for (const swarm of this.swarms) swarm.advance(Math.max(clock - this.clock, 0));
    this.ripples.advance(Math.max(clock - this.clock, 0));
    this.clock = clock;
  }

  draw(): void {
    for (const swarm of this.swarms) swarm.draw();
    this.ripples.draw();
  }

  tracer(from: Vector3, to: Vector3): void {
    const distance = from.distanceTo(to);
    const length = Math.min(distance, 5);
    const way = to.clone().sub(from).normalize();
    const life = Math.max((distance - length) / tracerSpeed, 0.05);
    const position = from.clone().addScaledVector(way, length / 2);
    this.shards.add({
      position,
      velocity: way.multiplyScalar((distance - length + 0.01) / life),
      colour: fire[1],
      size: 0.016,
      length,
      life,
    });
  }

  muzzleFlash(at: Vector3, way: Vector3): void {
    for (const colour of fire)
      this.flames.add({
        position: at.clone(),
        velocity: scatter(1.5).addScaledVector(way, 2),
        colour,
        size: 0.07,
        length: 0.4,
        life: 0.06,
      });
  }

  sparks(at: Vector3): void {
    for (let i = 0; i < 6; i++)
      this.shards.add({
        position: at.clone(),
        velocity: scatter(6, 1.5),
        colour: fire[i % 2 ? 0 : 1],
        size: 0.03,
        length: 0.14,
        life: 0.3,
        gravity: 12,
      });
    this.smoke.add({
      position: at.clone(),
      velocity: scatter(0.4, 0.5),
      colour: dust,
      size: 0.4,
      life: 0.5,
      swells: true,
    });
  }

  /** Chips of a colour, as from a hit or a pickup. */
  burst(at: Vector3, colour: string, count: number): void {
    for (let i = 0; i < count; i++)
      this.shards.add({
        position: at.clone(),
        velocity: scatter(3.5, 2),
        colour: new Color(colour),
        size: 0.05,
        life: 0.45,
        gravity: 10,
      });
  }

  /** Drops that fly one way, as from a cut. */
  spray(at: Vector3, way: Vector3, colour: string, count: number): void {
    for (let i = 0; i < count; i++) {
      const velocity = scatter(3, 2).addScaledVector(way, 1 + 4 * Math.random());
      const size = 0.03 + 0.05 * Math.random();
      this.shards.add({
        position: at.clone(),
        velocity,
        colour: new Color(colour),
        size,
        length: 2.5 * size,
        life: 0.6,
        gravity: 11,
      });
    }
  }

  /** Rays from a point, for an instant. */
  star(at: Vector3, colour: string, size: number): void {
    for (let i = 0; i < 10; i++) {
      const velocity = new Vector3().randomDirection().multiplyScalar(5 * size);
      const position = at.clone().addScaledVector(velocity, 0.06);
      this.flames.add({
        position,
        velocity,
        colour: new Color(colour),
        size: 0.06 * size,
        length: 0.7 * size,
        life: 0.14,
      });
    }
  }

  /** It rolls out along the ground. */
  dust(at: Vector3, size: number): void {
    for (let i = 0; i < 8; i++) {
      const velocity = scatter(5 * size).setY(0.5 + Math.random());
      this.smoke.add({
        position: at.clone(),
        velocity,
        colour: chalk,
        size: 0.55 * size,
        life: 0.6,
        drag: 4,
        swells: true,
      });
    }
  }

  /** A glowing speck that drifts and shrinks. */
  ember(at: Vector3, colour: string, size: number, life = 0.3): void {
    this.flames.add({ position: at.clone(), velocity: scatter(0.6, 0.4), colour: new Color(colour), size, life });
  }

  /** Streaks that rise all over a body. */
  shimmer(feet: Vector3, radius: number, height: number, colour: string, count: number): void {
    for (let i = 0; i < count; i++) {
      const position = scatter(1)
        .setY(0)
        .setLength(radius)
        .setY(height * Math.random())
        .add(feet);
      const velocity = new Vector3(0.01, 1 + 2 * Math.random(), 0);
      this.shards.add({ position, velocity, colour: new Color(colour), size: 0.045, length: 0.4, life: 0.5 });
    }
  }

  /** A line that stands for a moment. */
  streak(from: Vector3, to: Vector3, colour: string): void {
    const [position, velocity] = [from.clone().lerp(to, 0.5), to.clone().sub(from).setLength(0.01)];
    this.flames.add({
      position,
      velocity,
      colour: new Color(colour),
      size: 0.14,
      length: from.distanceTo(to),
      life: 0.25,
    });
  }

  trail(at: Vector3): void {
    this.smoke.add({
      position: at.clone(),
      velocity: scatter(0.3, 0.3),
      colour: dust,
      size: 0.35,
      life: 0.7,
      swells: true,
    });
  }

  blast(at: Vector3, radius: number): void {
    for (let i = 0; i < 14; i++) {
      this.flames.add({
        position: at.clone(),
        velocity: scatter(4 * radius, 2),
        colour: fire[i % 3] ?? soot,
        size: 0.5 * radius,
        life: 0.4,
        drag: 7,
        swells: true,
      });
      this.smoke.add({
        position: at.clone(),
        velocity: scatter(2 * radius, 4),
        colour: soot,
        size: 0.5 * radius,
        life: 1.3,
        drag: 3,
        swells: true,
      });
      this.shards.add({
        position: at.clone(),
        velocity: scatter(16, 5),
        colour: fire[1],
        size: 0.05,
        length: 0.35,
        life: 0.7,
        gravity: 14,
      });
    }
  }
}
