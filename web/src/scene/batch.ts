// Parts that are placed anew for each picture. All that share their blocks are drawn at once.
import { Color, Group, InstancedMesh, type Material, type Matrix4, MeshBasicMaterial } from 'three';
import { type Block, meshOf } from './shapes.ts';

const colours = new Map<string, Color>();

/** The same object each time, so it must not be changed. */
export function colourOf(name: string): Color {
  const colour = colours.get(name) ?? new Color(name);
  colours.set(name, colour);
  return colour;
}

export class Batch {
  readonly group = new Group();
  private readonly meshes = new Map<Block[], InstancedMesh>();

  constructor(private readonly material?: Material) {}

  begin(): void {
    for (const mesh of this.meshes.values()) mesh.count = 0;
  }

  /** Parts that are alike must share the very array of `blocks`. `colour` multiplies their own. */
  add(blocks: Block[], matrix: Matrix4, colour = colourOf('white')): void {
    const mesh = this.meshWithRoom(blocks);
    mesh.setMatrixAt(mesh.count, matrix);
    mesh.setColorAt(mesh.count++, colour);
  }

  end(): void {
    for (const mesh of this.meshes.values()) {
      mesh.visible = mesh.count > 0;
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }

  private meshWithRoom(blocks: Block[]): InstancedMesh {
    const old = this.meshes.get(blocks);
    if (old && old.count < old.instanceMatrix.count) return old;
    const { geometry, material } = old ?? meshOf(blocks);
    const mesh = new InstancedMesh(geometry, this.material ?? material, 2 * (old?.count ?? 16));
    mesh.setColorAt(0, new Color());
    mesh.instanceMatrix.array.set(old?.instanceMatrix.array ?? []);
    mesh.instanceColor?.array.set(old?.instanceColor?.array ?? []);
    Object.assign(mesh, { count: old?.count ?? 0, castShadow: true, receiveShadow: true, frustumCulled: false });
    old?.removeFromParent().dispose();
    this.group.add(mesh);
    this.meshes.set(blocks, mesh);
    return mesh;
  }
}

/** No light falls on it, but its facets differ a little, or it would look flat. */
const glow = new MeshBasicMaterial();
glow.onBeforeCompile = (shader) => {
  shader.vertexShader = shader.vertexShader.replace(
    '#include <color_vertex>',
    '#include <color_vertex>\nvColor.rgb *= 0.92 + dot(normal, vec3(0.16, 0.22, 0.1));',
  );
};

/** A batch that the sun shades, and one that shines in a single colour. */
export class Brushes {
  readonly lit = new Batch();
  readonly glowing = new Batch(glow);
  readonly group = new Group().add(this.lit.group, this.glowing.group);

  begin(): void {
    this.lit.begin();
    this.glowing.begin();
  }

  end(): void {
    this.lit.end();
    this.glowing.end();
  }
}
