// The level's solids: flat colours by material, with seams and edges that give a sense of size and speed.
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  Plane,
  Triangle,
  Vector3,
} from 'three';
import type { Navmesh, Stage } from '../link/session.ts';
import { materialColour, surface } from './palette.ts';

import { discardChildren } from './shapes.ts';

const mostOutlinedTriangles = 30_000;
const fenceMetres = 0.5;

const seams = /* glsl */ `
vec3 facing = abs(normalize(cross(dFdx(vPlace), dFdy(vPlace))));
bool isFloor = facing.y > 0.6;
vec2 tile = isFloor ? vPlace.xz / 2.0 : vec2(facing.x > facing.z ? vPlace.z : vPlace.x, vPlace.y) / vec2(2.0, 1.0);
vec2 blur = fwidth(tile) + 1e-5;
tile += 0.002;
if (!isFloor) tile.x += 0.5 * floor(tile.y);
vec2 width = vec2(0.006, isFloor ? 0.006 : 0.012);
vec2 seam = 1.0 - smoothstep(width, width + blur, 0.5 - abs(fract(tile) - 0.5));
float sharpness = 1.0 - smoothstep(0.02, 0.25, max(blur.x, blur.y));
float shade = fract(sin(dot(floor(tile), vec2(12.9898, 78.233))) * 43758.5453) - 0.5;
diffuseColor.rgb *= 1.0 + sharpness * (0.12 * shade - 0.2 * max(seam.x, seam.y));
`;

/** The navmesh's ground, with a low wall wherever it ends. */
function fencedGround({ corners, walls }: Navmesh): Float32Array {
  const all = new Float32Array(corners.length + 3 * walls.length);
  all.set(corners);
  for (let first = 0; first < walls.length; first += 6) {
    const [ax = 0, ay = 0, az = 0, bx = 0, by = 0, bz = 0] = walls.subarray(first, first + 6);
    const [a, b, aTop, bTop] = [
      [ax, ay, az],
      [bx, by, bz],
      [ax, ay + fenceMetres, az],
      [bx, by + fenceMetres, bz],
    ];
    all.set([a, b, bTop, a, bTop, aTop].flat(), corners.length + 3 * first);
  }
  return all;
}

/** Triangles as nine numbers each. */
function cornersOf(stage: Stage, navmesh: Navmesh): Float32Array {
  if (stage.indices.length === 0) return fencedGround(navmesh);
  const corners = new Float32Array(3 * stage.indices.length);
  for (const [i, index] of stage.indices.entries())
    corners.set(stage.vertices.subarray(3 * index, 3 * index + 3), 3 * i);
  return corners;
}

function coloursOf(stage: Stage, corners: Float32Array): Float32Array {
  const byMaterial = stage.materials.map(materialColour).map((colour) => (colour === null ? null : new Color(colour)));
  const floor = new Color(surface.floor);
  const wall = new Color(surface.wall);
  const colours = new Float32Array(corners.length);
  const triangle = new Triangle();
  const normal = new Vector3();
  for (let first = 0; first < corners.length; first += 9) {
    for (const [i, corner] of [triangle.a, triangle.b, triangle.c].entries()) corner.fromArray(corners, first + 3 * i);
    const colour =
      byMaterial[stage.materialOf[first / 9] ?? -1] ?? (Math.abs(triangle.getNormal(normal).y) > 0.7 ? floor : wall);
    for (let corner = 0; corner < 9; corner += 3) colour.toArray(colours, first + corner);
  }
  return colours;
}

export class Level {
  readonly group = new Group();
  readonly bounds = new Box3();
  corners: Float32Array = new Float32Array(0);
  private readonly cut = new Plane(new Vector3(0, -1, 0), 1e9);
  private readonly material = new MeshLambertMaterial({
    vertexColors: true,
    flatShading: true,
    side: DoubleSide,
    clippingPlanes: [this.cut],
    clipShadows: true,
  });
  private readonly outline = new LineBasicMaterial({
    color: '#232838',
    transparent: true,
    opacity: 0.3,
    clippingPlanes: [this.cut],
  });

  constructor() {
    // A little towards the camera, or the faces would hide parts of their own edges.
    this.outline.onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader.replace(
        '#include <project_vertex>',
        '#include <project_vertex>\ngl_Position = projectionMatrix * vec4(0.997 * mvPosition.xyz, 1.0);',
      );
    };
    this.material.onBeforeCompile = (shader) => {
      shader.vertexShader = `varying vec3 vPlace;\n${shader.vertexShader}`.replace(
        '#include <begin_vertex>',
        '#include <begin_vertex>\nvPlace = position;',
      );
      shader.fragmentShader = `varying vec3 vPlace;\n${shader.fragmentShader}`.replace(
        '#include <color_fragment>',
        `#include <color_fragment>\n${seams}`,
      );
    };
  }

  /** With no solids, it draws the navmesh as the ground. */
  build(stage: Stage, navmesh: Navmesh): void {
    discardChildren(this.group);
    this.corners = cornersOf(stage, navmesh);
    const geometry = new BufferGeometry();
    geometry.setAttribute('position', new BufferAttribute(this.corners.slice(), 3));
    geometry.setAttribute('color', new BufferAttribute(coloursOf(stage, this.corners), 3));
    this.bounds.setFromArray(this.corners.length > 0 ? this.corners : [0, 0, 0]);
    // Drawn from its own middle, since a shader's numbers are too coarse far from the origin.
    const middle = this.bounds.getCenter(this.group.position).divideScalar(100).round().multiplyScalar(100);
    geometry.translate(-middle.x, -middle.y, -middle.z);
    geometry.computeVertexNormals();
    const mesh = new Mesh(geometry, this.material);
    mesh.castShadow = mesh.receiveShadow = true;
    this.group.add(mesh);
    if (this.corners.length / 9 <= mostOutlinedTriangles)
      this.group.add(new LineSegments(new EdgesGeometry(geometry, 35), this.outline));
  }

  /** Hides what lies above a height, to look into rooms; null shows all. */
  cutAbove(height: number | null): void {
    this.cut.constant = height ?? 1e9;
  }
}
