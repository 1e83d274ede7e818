// The sun and its shadows, the sky, and the country around a level.
import {
  BackSide,
  type Box3,
  BufferAttribute,
  CircleGeometry,
  Color,
  ConeGeometry,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  IcosahedronGeometry,
  InstancedMesh,
  MathUtils,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
  type Scene,
  SphereGeometry,
  Vector3,
} from 'three';
import { pineTree } from './models.ts';

import { discardChildren, meshOf } from './shapes.ts';

const horizon = new Color('#dcebf2');
const zenith = new Color('#4f9be0');
const towardsSun = new Vector3(0.55, 0.78, 0.36).normalize();
const sunAxes = new Matrix4().lookAt(towardsSun, new Vector3(), new Vector3(0, 1, 0));
const sunAxesInverse = sunAxes.clone().invert();
const treeCount = 220;
const shadowTexels = 4096;

/** The sun comes first. The light opposite it keeps the walls in the shade apart. */
export function daylight(): [DirectionalLight, DirectionalLight, HemisphereLight] {
  const fill = new DirectionalLight('#dbe6ff', 0.9);
  fill.position.set(-0.85, 0, -0.35);
  const sun = new DirectionalLight('#ffefd2', 1.9);
  sun.position.copy(towardsSun);
  return [sun, fill, new HemisphereLight('#dde8ff', '#ffe9cf', 1.8)];
}

function dome(): Mesh {
  const geometry = new SphereGeometry(1, 16, 24);
  const corners = geometry.getAttribute('position');
  const colours = new Float32Array(3 * corners.count);
  for (let i = 0; i < corners.count; i++)
    horizon
      .clone()
      .lerp(zenith, Math.min(Math.max(1.9 * corners.getY(i), 0), 1) ** 0.7)
      .toArray(colours, 3 * i);
  geometry.setAttribute('color', new BufferAttribute(colours, 3));
  const mesh = new Mesh(
    geometry,
    new MeshBasicMaterial({ vertexColors: true, side: BackSide, fog: false, depthWrite: false, depthTest: false }),
  );
  mesh.renderOrder = -1;
  return mesh;
}

/** Pines around a level, in units of `size` from its middle. */
function woods(bounds: Box3, size: number): InstancedMesh {
  const pine = meshOf(pineTree);
  const trees = new InstancedMesh(pine.geometry, pine.material, treeCount);
  const half = bounds.getSize(new Vector3()).multiplyScalar(0.5).addScalar(5).divideScalar(size);
  const placer = new Object3D();
  MathUtils.seededRandom(3);
  for (let count = 0; count < treeCount; ) {
    placer.position.setFromCylindricalCoords(1.3 * MathUtils.seededRandom(), 2 * Math.PI * MathUtils.seededRandom(), 0);
    if (Math.abs(placer.position.x) < half.x && Math.abs(placer.position.z) < half.z) continue;
    placer.rotation.y = count;
    placer.scale.setScalar((0.6 + 0.9 * MathUtils.seededRandom()) / size);
    placer.updateMatrix();
    trees.setColorAt(count, new Color().setScalar(0.75 + 0.5 * MathUtils.seededRandom()));
    trees.setMatrixAt(count++, placer.matrix);
  }
  return trees;
}

export class Sky {
  private readonly sun: DirectionalLight;
  private readonly dome = dome();
  private readonly country = new Group();
  private readonly fog = new Fog(horizon);
  private readonly plain = new MeshLambertMaterial({ color: '#8fae78' });
  private readonly rock = new MeshLambertMaterial({ color: '#7d93a6', flatShading: true });
  private readonly cloud = new MeshLambertMaterial({
    color: '#888888',
    emissive: '#c4cbd6',
    flatShading: true,
    fog: false,
  });
  private size = 100;

  constructor(scene: Scene) {
    const [sun, ...others] = daylight();
    this.sun = sun;
    sun.shadow.mapSize.setScalar(shadowTexels);
    sun.shadow.radius = 1.5;
    scene.add(...others, sun, sun.target, this.dome, this.country);
    scene.fog = this.fog;
  }

  /** Metres that the camera needs to see. */
  get reach(): number {
    return 14 * this.size;
  }

  set hasShadows(hasShadows: boolean) {
    this.sun.castShadow = hasShadows;
  }

  surround(bounds: Box3): void {
    discardChildren(this.country);
    this.size = Math.max(bounds.getSize(new Vector3()).length(), 60);
    bounds.getCenter(this.country.position).setY(bounds.min.y - 0.05);
    this.country.scale.setScalar(this.size);
    this.country.add(woods(bounds, this.size));
    this.country.add(new Mesh(new CircleGeometry(9, 24).rotateX(-Math.PI / 2).translate(0, -0.002, 0), this.plain));
    MathUtils.seededRandom(7);
    const around = (mesh: Mesh, turn: number, distance: number, height: number): void => {
      mesh.position.set(distance * Math.sin(turn), height, distance * Math.cos(turn));
      mesh.rotation.y = turn;
      this.country.add(mesh);
    };
    for (let turn = 0; turn < 2 * Math.PI; turn += 0.12 + 0.2 * MathUtils.seededRandom()) {
      const height = 0.3 + 0.55 * MathUtils.seededRandom();
      around(
        new Mesh(new ConeGeometry(height * 1.4, height, 5), this.rock),
        turn,
        3.2 + MathUtils.seededRandom(),
        height / 2,
      );
    }
    for (let turn = 0; turn < 2 * Math.PI; turn += 0.3 + 0.4 * MathUtils.seededRandom()) {
      const height = 1.2 + 1.3 * MathUtils.seededRandom();
      for (const offset of [-0.06, 0, 0.07]) {
        const puff = new IcosahedronGeometry(offset === 0 ? 0.2 : 0.1 + 0.06 * MathUtils.seededRandom()).scale(
          1.8,
          0.55,
          1,
        );
        around(new Mesh(puff, this.cloud), turn + offset, 4.2, height);
      }
    }
  }

  /** Shadows cover `radius` metres around `focus`. */
  follow(eye: Vector3, focus: Vector3, radius: number): void {
    this.dome.position.copy(eye);
    this.dome.scale.setScalar(this.size);
    const distance = eye.distanceTo(focus);
    this.fog.near = distance + 0.3 * this.size;
    this.fog.far = distance + 6 * this.size;
    // In steps of size and of whole texels, or the shadows' edges would crawl as the camera moves.
    const half = 1.25 ** Math.ceil(Math.log(radius) / Math.log(1.25));
    const texel = (2 * half) / shadowTexels;
    const centre = this.sun.target.position.copy(focus).applyMatrix4(sunAxesInverse);
    centre.divideScalar(texel).round().multiplyScalar(texel).applyMatrix4(sunAxes);
    this.sun.position.copy(centre).addScaledVector(towardsSun, 2 * half);
    Object.assign(this.sun.shadow.camera, {
      left: -half,
      right: half,
      top: half,
      bottom: -half,
      near: 0,
      far: 4 * half,
    });
    this.sun.shadow.camera.updateProjectionMatrix();
    this.sun.shadow.normalBias = 2 * texel;
  }
}
