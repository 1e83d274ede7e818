// The gun in the player's own hands, or its fists. It is drawn over the rest, so that it never sinks into a wall.
import { Group, IcosahedronGeometry, Mesh, MeshBasicMaterial, PerspectiveCamera, Scene, Vector3 } from 'three';
import { Lamps } from './daylight.ts';
import { Fists } from './fists.ts';
import { type GunKind, guns, hands, muzzleReach } from './models.ts';
import { discardChildren, meshOf } from './shapes.ts';

const rest = new Vector3(0.27, -0.27, -0.78);

export class HeldGun {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(58, 1, 0.02, 5);
  readonly lamps = new Lamps();
  readonly fists = new Fists();
  private readonly mount = new Group();
  private readonly model = new Group();
  private readonly flash = new Mesh(
    new IcosahedronGeometry(0.07).scale(1, 1, 1.9),
    new MeshBasicMaterial({ color: '#ffe98a' }),
  );
  private shown = '';
  private recoil = 0;
  private lowered = 0;
  private stride = 0;

  constructor() {
    this.flash.position.z = muzzleReach + 0.1;
    this.mount.add(this.model, this.flash);
    this.camera.add(this.mount, this.fists.group);
    this.scene.add(this.camera, ...this.lamps.all);
  }

  fire(): void {
    this.recoil = 1;
  }

  /** Where its tracers begin, as the main camera sees it. */
  muzzle(eye: PerspectiveCamera): Vector3 {
    return eye.localToWorld(new Vector3(0.25, -0.22, -1.05));
  }

  update(
    eye: PerspectiveCamera,
    kind: GunKind | 'fists' | null,
    colour: string,
    speed: number,
    isReloading: boolean,
    seconds: number,
  ): void {
    if (this.shown !== `${kind} ${colour}`) {
      this.shown = `${kind} ${colour}`;
      discardChildren(this.model);
      if (kind && kind !== 'fists') this.model.add(meshOf([...guns[kind], ...hands], colour));
      this.lowered = seconds > 0 ? 1.5 : 0;
    }
    this.camera.quaternion.copy(eye.quaternion);
    this.camera.aspect = eye.aspect;
    this.camera.updateProjectionMatrix();
    this.fists.group.visible = kind === 'fists';
    this.fists.update(speed, seconds);
    this.stride += 2.2 * speed * seconds;
    this.lowered += ((isReloading ? 1 : 0) - this.lowered) * (1 - Math.exp(-10 * seconds));
    const sway = 0.002 * Math.min(speed, 6);
    const kick = this.recoil * (kind === 'rifle' ? 1 : 2.2);
    this.mount.position
      .set(sway * Math.sin(this.stride), sway * Math.abs(Math.cos(this.stride)) - 0.08 * this.lowered, 0.035 * kick)
      .add(rest);
    this.mount.rotation.set(0.05 * kick - 0.45 * this.lowered, Math.PI + 0.04 + 0.4 * this.lowered, 0.3 * this.lowered);
    this.flash.visible = this.recoil > 0.6;
    this.flash.rotation.z = 40 * this.stride + this.recoil;
    this.recoil = Math.max(this.recoil - 8 * seconds, 0);
  }
}
