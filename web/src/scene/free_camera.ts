// A camera that orbits a point, which the mouse, the keys or a followed agent moves.
import { type Box3, MathUtils, type PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Keyboard } from './keyboard.ts';

const fieldOfView = 45;
const up = new Vector3(0, 1, 0);

export class FreeCamera {
  /** Whether the person has moved it since it last framed a world. */
  isHandled = false;
  private readonly controls: OrbitControls;
  private readonly keys = new Keyboard();
  /** Where the last drawing left the target, which tells a drag that pans from one that turns. */
  private readonly lastTarget = new Vector3();
  private wantedDistance: number | null = null;

  /** `camera` is its own. `onRoam` is called when the person moves the point. */
  constructor(
    readonly camera: PerspectiveCamera,
    canvas: HTMLCanvasElement,
    private readonly onRoam: () => void,
  ) {
    camera.fov = fieldOfView;
    this.controls = new OrbitControls(camera, canvas);
    Object.assign(this.controls, {
      screenSpacePanning: false,
      minDistance: 1.5,
      maxPolarAngle: 0.495 * Math.PI,
      zoomSpeed: 2,
    });
    this.controls.addEventListener('start', () => {
      this.wantedDistance = null;
      this.isHandled = true;
    });
  }

  get target(): Vector3 {
    return this.controls.target;
  }

  get distance(): number {
    return this.camera.position.distanceTo(this.target);
  }

  set isEnabled(isEnabled: boolean) {
    this.controls.enabled = isEnabled;
  }

  /** Fills a view of this shape with the bounds. */
  frame(bounds: Box3, aspect: number): void {
    const size = bounds.getSize(new Vector3());
    // What is long from south to north is seen from the west.
    const isTurned = size.z > 1.8 * size.x;
    const [width, depth] = isTurned ? [size.z, size.x] : [size.x, size.z];
    const back = isTurned ? new Vector3(-1, 0, 0) : new Vector3(0, 0, 1);
    const distance = Math.max((1.3 * width) / aspect + 0.35 * depth, 1.3 * depth + size.y, 15);
    this.isHandled = false;
    this.controls.maxDistance = 4 * distance;
    const middle = bounds.getCenter(new Vector3()).setY(bounds.min.y);
    this.lookFrom(
      back.clone().multiplyScalar(0.64).setY(0.77).multiplyScalar(distance),
      middle.addScaledVector(back, 0.08 * depth),
    );
  }

  lookFrom(offset: Vector3, target: Vector3): void {
    this.lastTarget.copy(this.target.copy(target));
    this.camera.position.copy(target).add(offset);
    this.wantedDistance = null;
  }

  /** Glides to no more than this far from its point. */
  approach(metres: number): void {
    this.wantedDistance = this.distance > metres ? metres : null;
  }

  update(seconds: number, followed: Vector3 | null): void {
    const ahead = this.camera.getWorldDirection(new Vector3()).setY(0).normalize();
    const flight = ahead.clone().cross(up).multiplyScalar(this.keys.axis('KeyA', 'KeyD'));
    flight
      .addScaledVector(ahead, this.keys.axis('KeyS', 'KeyW'))
      .addScaledVector(up, 0.5 * this.keys.axis('KeyQ', 'KeyE'));
    const isRoaming =
      this.controls.enabled && (flight.lengthSq() > 0 || this.target.distanceTo(this.lastTarget) > 0.01);
    const ease = 1 - Math.exp(-8 * seconds);
    const move = new Vector3();
    if (isRoaming) {
      this.onRoam();
      this.isHandled = true;
      move.copy(flight).multiplyScalar(Math.max(this.distance, 8) * (this.keys.has('ShiftLeft') ? 2.5 : 0.8) * seconds);
    } else if (followed) {
      move.subVectors(followed, this.target).multiplyScalar(ease);
    }
    const offset = this.camera.position.clone().sub(this.target);
    if (this.wantedDistance !== null) offset.setLength(MathUtils.lerp(offset.length(), this.wantedDistance, ease));
    this.camera.position.copy(this.target.add(move)).add(offset);
    this.camera.near = MathUtils.clamp(this.distance / 40, 0.1, 50);
    this.controls.update();
    this.lastTarget.copy(this.target);
  }
}
