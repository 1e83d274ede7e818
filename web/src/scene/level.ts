// The level's solids and its water. Of a large one, only the chunks around the camera are built.
import {
  type Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  Plane,
  PlaneGeometry,
  Triangle,
  Vector3,
} from 'three';
import type { Navmesh, Stage } from '../link/session.ts';
import { type Chunk, Chunks } from './chunks.ts';
import { surface } from './palette.ts';
import { Relief } from './relief.ts';
import { discard, discardChildren } from './shapes.ts';
import { plainSurface, type Surface, surfaceMaterial, surfaceOf } from './surfaces.ts';

const mostOutlinedTriangles = 30_000;
const fenceMetres = 0.5;
/** The chunks are chosen anew when the camera has gone this far. */
const leewayMetres = 30;
const floorColour = new Color(surface.floor);
const wallColour = new Color(surface.wall);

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

function chunksOf(stage: Stage, navmesh: Navmesh): Chunks {
  if (stage.indices.length > 0) return new Chunks(stage.vertices, stage.indices);
  const corners = fencedGround(navmesh);
  return new Chunks(
    corners,
    Uint32Array.from({ length: corners.length / 3 }, (_, i) => i),
  );
}

export class Level {
  readonly group = new Group();
  chunks = new Chunks(new Float32Array(0), new Uint32Array(0));
  /** Null until it has been built. */
  relief: Relief | null = null;
  waterHeight = Number.NEGATIVE_INFINITY;
  /** The chunks that are in the scene. */
  readonly built = new Map<Chunk, Group>();
  private farLand: Mesh | null = null;
  private surfaces: Surface[] = [];
  private materialOf: Uint32Array = new Uint32Array(0);
  private builtFor: { focus: Vector3; mostTriangles: number } | null = null;
  private readonly origin = new Vector3();
  private readonly shape = new Triangle();
  private readonly cut = new Plane(new Vector3(0, -1, 0), 1e9);
  private readonly material = surfaceMaterial(this.cut);
  private readonly water = new MeshLambertMaterial({ color: '#3a93c9', transparent: true, opacity: 0.82 });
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
  }

  get bounds(): Box3 {
    return this.chunks.bounds;
  }

  /** What lies above it is cut away. */
  get ceiling(): number {
    return this.cut.constant;
  }

  /** With no solids, it takes the navmesh for the ground. Nothing is drawn before stream(). */
  reset(stage: Stage, navmesh: Navmesh): void {
    discardChildren(this.group);
    this.built.clear();
    this.builtFor = this.farLand = null;
    this.chunks = chunksOf(stage, navmesh);
    this.surfaces = stage.materials.map(surfaceOf);
    this.materialOf = stage.materialOf;
    // Drawn from its own middle, since a shader's numbers are too coarse far from the origin.
    this.bounds.getCenter(this.origin).divideScalar(100).round().multiplyScalar(100);
    this.relief = new Relief(this.chunks, (triangle) => this.colourOf(triangle));
    this.waterHeight = stage.markers.find(({ name }) => name === 'nav_water')?.position[1] ?? Number.NEGATIVE_INFINITY;
    if (this.waterHeight > this.bounds.min.y) this.flood();
  }

  /** Builds the chunks that are nearest, and drops the others. */
  stream(focus: Vector3, mostTriangles: number): void {
    if (this.builtFor?.mostTriangles === mostTriangles && this.builtFor.focus.distanceTo(focus) < leewayMetres) return;
    this.builtFor = { focus: focus.clone(), mostTriangles };
    const { chunks, radius } = this.chunks.around(focus, mostTriangles);
    for (const [chunk, group] of this.built) {
      if (chunks.includes(chunk)) continue;
      discard(group);
      this.built.delete(chunk);
    }
    for (const chunk of chunks.filter((one) => !this.built.has(one))) this.built.set(chunk, this.build(chunk));
    if (!this.relief || (!this.farLand && !Number.isFinite(radius))) return;
    this.farLand ??= this.relief.mesh();
    this.farLand.visible = Number.isFinite(radius);
    this.group.add(this.farLand);
    this.relief.makeRoom(focus, radius);
  }

  /** A corner of each triangle that glows. */
  embers(): Vector3[] {
    const all: Vector3[] = [];
    for (let triangle = 0; triangle < this.materialOf.length; triangle++) {
      if (this.surfaceAt(triangle).finish[2] > 0) all.push(this.chunks.read(triangle, 0, new Vector3()));
    }
    return all;
  }

  /** Hides what lies above a height, to look into rooms; null shows all. */
  cutAbove(height: number | null): void {
    this.cut.constant = height ?? 1e9;
  }

  private surfaceAt(triangle: number): Surface {
    return this.surfaces[this.materialOf[triangle] ?? -1] ?? plainSurface;
  }

  private colourOf(triangle: number): Color {
    const { colour } = this.surfaceAt(triangle);
    if (colour) return colour;
    const { shape } = this;
    for (const [i, corner] of [shape.a, shape.b, shape.c].entries()) this.chunks.read(triangle, i, corner);
    return Math.abs(shape.getNormal(new Vector3()).y) > 0.7 ? floorColour : wallColour;
  }

  private geometryOf(triangles: number[]): BufferGeometry {
    const { x, y, z } = this.origin;
    return new BufferGeometry()
      .setAttribute('position', new BufferAttribute(this.chunks.cornersOf(triangles), 3))
      .translate(-x, -y, -z);
  }

  private build({ triangles }: Chunk): Group {
    const [colours, finishes] = [new Float32Array(9 * triangles.length), new Float32Array(9 * triangles.length)];
    const colour = new Color();
    for (const [place, triangle] of triangles.entries()) {
      const { finish, isWild } = this.surfaceAt(triangle);
      colour.copy(this.colourOf(triangle)).multiplyScalar(isWild ? 1 + 0.05 * Math.sin(triangle ** 2) : 1);
      for (let first = 9 * place; first < 9 * place + 9; first += 3) {
        colour.toArray(colours, first);
        finishes.set(finish, first);
      }
    }
    const geometry = this.geometryOf(triangles)
      .setAttribute('color', new BufferAttribute(colours, 3))
      .setAttribute('finish', new BufferAttribute(finishes, 3));
    geometry.computeVertexNormals();
    const mesh = new Mesh(geometry, this.material);
    mesh.castShadow = mesh.receiveShadow = true;
    const group = new Group().add(mesh, ...this.outlineOf(triangles));
    group.position.copy(this.origin);
    this.group.add(group);
    return group;
  }

  private outlineOf(triangles: number[]): LineSegments[] {
    // Where chunks meet, a floor's inner edges would be taken for outer ones.
    const isWhole = this.chunks.all.length === 1;
    const isOutlined = ({ isWild, finish }: Surface): boolean => !isWild && (isWhole || finish[1] === 0);
    const outlined = triangles.filter((triangle) => isOutlined(this.surfaceAt(triangle)));
    if (outlined.length === 0 || outlined.length > mostOutlinedTriangles) return [];
    return [new LineSegments(new EdgesGeometry(this.geometryOf(outlined), 35), this.outline)];
  }

  private flood(): void {
    const size = this.bounds.getSize(new Vector3());
    const mesh = new Mesh(new PlaneGeometry(size.x, size.z, 16, 16).rotateX(-Math.PI / 2), this.water);
    this.bounds.getCenter(mesh.position).setY(this.waterHeight);
    mesh.receiveShadow = true;
    this.group.add(mesh);
  }
}
