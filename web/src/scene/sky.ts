// The sun and its shadows, the sky, and the country around a level.
import {
  AdditiveBlending,
  BackSide,
  type Box3,
  BufferGeometry,
  CircleGeometry,
  Color,
  ConeGeometry,
  Fog,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  MathUtils,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
  Points,
  PointsMaterial,
  type Scene,
  SphereGeometry,
  Vector3,
} from 'three';
import { Lamps, type Lighting, steadyLight } from './daylight.ts';
import { pineTree } from './models.ts';

import { discardChildren, meshOf } from './shapes.ts';

const treeCount = 220;
const starCount = 500;
const shadowTexels = 4096;
const backdrop = { fog: false, depthWrite: false, depthTest: false };

/** From the horizon's colour to the zenith's. */
function paintDome({ geometry }: Mesh, { horizon, zenith }: Lighting): void {
  const [corners, colours] = [geometry.getAttribute('position'), geometry.getAttribute('color')];
  const colour = new Color();
  for (let i = 0; i < corners.count; i++) {
    const { r, g, b } = colour.lerpColors(horizon, zenith, MathUtils.clamp(1.9 * corners.getY(i), 0, 1) ** 0.7);
    colours.setXYZ(i, r, g, b);
  }
  colours.needsUpdate = true;
}

function dome(): Mesh {
  const geometry = new SphereGeometry(1, 16, 24);
  geometry.setAttribute('color', geometry.getAttribute('position').clone());
  const mesh = new Mesh(geometry, new MeshBasicMaterial({ ...backdrop, vertexColors: true, side: BackSide }));
  mesh.renderOrder = -2;
  return mesh;
}

function stars(): Points<BufferGeometry, PointsMaterial> {
  MathUtils.seededRandom(11);
  const places = Array.from({ length: starCount }, () =>
    new Vector3().setFromSphericalCoords(
      1,
      Math.acos(0.08 + 0.92 * MathUtils.seededRandom()),
      2 * Math.PI * MathUtils.seededRandom(),
    ),
  );
  // Added to the dome, they fade into it, and yet are drawn before the land.
  const material = new PointsMaterial({ ...backdrop, size: 1.6, sizeAttenuation: false, blending: AdditiveBlending });
  const points = new Points(new BufferGeometry().setFromPoints(places), material);
  points.renderOrder = -1;
  return points;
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
  private readonly lamps = new Lamps();
  private readonly sun = this.lamps.sun;
  private readonly stars = stars();
  /** The sun's disc, or the moon's. */
  private readonly disc = new Mesh(
    new IcosahedronGeometry(0.03, 1),
    new MeshBasicMaterial({ ...backdrop, blending: AdditiveBlending }),
  );
  private lighting = steadyLight;
  private readonly dome = dome();
  private readonly country = new Group();
  private readonly fog = new Fog('white');
  private readonly plain = new MeshLambertMaterial({ color: '#8fae78' });
  private readonly rock = new MeshLambertMaterial({ color: '#7d93a6', flatShading: true });
  private readonly cloud = new MeshLambertMaterial({
    color: '#888888',
    flatShading: true,
    fog: false,
  });
  private size = 100;

  constructor(scene: Scene) {
    this.sun.shadow.mapSize.setScalar(shadowTexels);
    this.sun.shadow.radius = 1.5;
    this.disc.renderOrder = -1;
    this.dome.add(this.stars, this.disc);
    scene.add(...this.lamps.all, this.dome, this.country);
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

  /** Before follow(). */
  shine(lighting: Lighting): void {
    this.lighting = lighting;
    this.lamps.shine(lighting);
    paintDome(this.dome, lighting);
    this.fog.color.copy(lighting.horizon);
    this.cloud.emissive.copy(lighting.cloud);
    this.stars.visible = lighting.starlight > 0;
    this.stars.material.color.setScalar(0.6 * lighting.starlight);
    this.disc.visible = lighting !== steadyLight;
    this.disc.position.copy(lighting.towardsSun);
    this.disc.material.color.copy(lighting.sun).multiplyScalar(2);
  }

  /** Shadows cover `radius` metres around `focus`. */
  follow(eye: Vector3, focus: Vector3, radius: number): void {
    this.dome.position.copy(eye);
    this.dome.scale.setScalar(this.size);
    const distance = eye.distanceTo(focus);
    this.fog.near = distance + Math.min(0.3 * this.size, 60);
    this.fog.far = distance + Math.min(6 * this.size, 2500 + 3 * distance);
    const { towardsSun } = this.lighting;
    const sunAxes = new Matrix4().lookAt(towardsSun, new Vector3(), new Vector3(0, 1, 0));
    // In steps of size and of whole texels, or the shadows' edges would crawl as the camera moves.
    const half = 1.25 ** Math.ceil(Math.log(radius) / Math.log(1.25));
    const texel = (2 * half) / shadowTexels;
    const centre = this.sun.target.position.copy(focus).applyMatrix4(sunAxes.clone().invert());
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
