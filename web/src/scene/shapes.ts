// Low-poly models, put together from boxes.
import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  Color,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Point } from '../link/protocol.ts';

export interface Block {
  size: Point;
  at: Point;
  /** A number is a shade of the team's colour. */
  colour: string | number;
  /** The size of its top, as a share of its bottom's. */
  taper?: number;
  /** Radians about x. */
  tilt?: number;
}

export function box(size: Point, at: Point, colour: Block['colour'] = 1, taper = 1, tilt = 0): Block {
  return { size, at, colour, taper, tilt };
}

/** A block, and its mirror image. */
export function pair(block: Block): Block[] {
  return [block, { ...block, at: [-block.at[0], block.at[1], block.at[2]] }];
}

function fill(geometry: BufferGeometry, name: string, values: number[]): void {
  const count = geometry.getAttribute('position').count;
  const all = Float32Array.from({ length: count * values.length }, (_, i) => values[i % values.length] ?? 0);
  geometry.setAttribute(name, new BufferAttribute(all, values.length));
}

/** With no `team`, the attribute `joint` says which parts a shader is to colour, beside their bone. */
export function modelOf(blocks: Block[], bone = 0, team?: string): BufferGeometry {
  return mergeGeometries(
    blocks.map(({ size, at, colour, taper = 1, tilt = 0 }) => {
      const solid = new BoxGeometry(...size).deleteAttribute('uv');
      const corners = solid.getAttribute('position');
      for (let i = 0; i < corners.count; i++) {
        if (corners.getY(i) > 0) corners.setXYZ(i, corners.getX(i) * taper, corners.getY(i), corners.getZ(i) * taper);
      }
      const isTinted = typeof colour === 'number';
      fill(
        solid,
        'color',
        (isTinted ? new Color(team ?? 'white').multiplyScalar(colour) : new Color(colour)).toArray(),
      );
      fill(solid, 'joint', [bone, isTinted ? 1 : 0]);
      return solid.rotateX(tilt).translate(...at);
    }),
  );
}

const painted = new MeshLambertMaterial({ vertexColors: true, flatShading: true });

export function meshOf(blocks: Block[], team = 'white'): Mesh {
  const mesh = new Mesh(modelOf(blocks, 0, team), painted);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** Takes an object out of the scene, and frees its geometry. Materials are shared, and stay. */
export function discard(object: Object3D): void {
  object.removeFromParent();
  object.traverse((part) => (part as Partial<Mesh>).geometry?.dispose());
}

export function discardChildren(group: Object3D): void {
  for (const child of [...group.children]) discard(child);
}
