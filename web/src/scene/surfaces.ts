// How the level's materials look: flat colours, with seams or a mottle that give a sense of size and speed.
import { Color, DoubleSide, MeshLambertMaterial, type Plane } from 'three';
import { materialColour } from './palette.ts';

export interface Surface {
  /** Null for one that goes by its slope. */
  colour: Color | null;
  /** Patches in two metres, how dark the seams between them are, and how much it glows. */
  finish: [density: number, seams: number, glow: number];
  /** Ground and plants: each triangle has its own shade, and none an outline. */
  isWild: boolean;
}

const wild = (colour: string): Surface => ({ colour: new Color(colour), finish: [1.6, 0, 0], isWild: true });
const built = (colour: string, ...finish: Surface['finish']): Surface => ({
  colour: new Color(colour),
  finish,
  isWild: false,
});

export const plainSurface: Surface = { colour: null, finish: [1, 1, 0], isWild: false };

const countryside = new Map([
  ['grass', wild('#7fae5c')],
  ['meadow', wild('#9dbb62')],
  ['forest', wild('#5f8c4f')],
  ['rock', wild('#8d8c8c')],
  ['sand', wild('#d8c697')],
  ['field', wild('#96744a')],
  ['road', wild('#c4ab82')],
  ['bark', wild('#73513a')],
  ['leaves', wild('#3f7d4e')],
  ['plank', built('#ab8250', 2, 1, 0)],
  ['stone', built('#a5a6a8', 2.5, 1, 0)],
  ['plaster', built('#f0e4c9', 1, 0, 0)],
  ['timber', built('#7a5234', 1, 0, 0)],
  ['thatch', built('#c9a252', 2.5, 0, 0)],
  ['threshold', built('#8b8378', 1, 0, 0)],
  ['linen', built('#ece7dc', 1, 0, 0)],
  ['iron', built('#525a68', 1, 0, 0)],
  ['cloth', built('#c4483f', 1, 0, 0)],
  ['ember', built('#ff7a24', 12, 0, 1)],
]);

export function surfaceOf(material: string): Surface {
  const colour = materialColour(material);
  return countryside.get(material.toLowerCase()) ?? (colour ? built(colour, ...plainSurface.finish) : plainSurface);
}

const pattern = /* glsl */ `
vec3 facing = abs(normalize(cross(dFdx(vPlace), dFdy(vPlace))));
bool isFloor = facing.y > 0.6;
bool hasSeams = vFinish.y > 0.5;
vec2 tile = isFloor ? vPlace.xz / 2.0 : vec2(facing.x > facing.z ? vPlace.z : vPlace.x, vPlace.y) / vec2(2.0, 1.0);
tile *= vFinish.x;
vec2 blur = fwidth(tile) + 1e-5;
tile += 0.002;
if (!hasSeams) tile.x += 0.5 * tile.y;
else if (!isFloor) tile.x += 0.5 * floor(tile.y);
vec2 width = vec2(0.006, isFloor ? 0.006 : 0.012) * vFinish.x;
vec2 seam = 1.0 - smoothstep(width, width + blur, 0.5 - abs(fract(tile) - 0.5));
float sharpness = 1.0 - smoothstep(0.02, 0.25, max(blur.x, blur.y));
vec2 cell = mod(floor(tile), 64.0) + (hasSeams ? 0.0 : 0.37 * step(fract(tile.x), fract(tile.y)));
float shade = fract(sin(dot(cell, vec2(12.9898, 78.233))) * 43758.5453) - 0.5;
diffuseColor.rgb *= 1.0 + sharpness * ((0.12 + vFinish.z) * shade - 0.2 * vFinish.y * max(seam.x, seam.y));
totalEmissiveRadiance += vFinish.z * diffuseColor.rgb;
`;

/** For geometry with the attributes `color` and `finish`. */
export function surfaceMaterial(cut: Plane): MeshLambertMaterial {
  const material = new MeshLambertMaterial({
    vertexColors: true,
    flatShading: true,
    side: DoubleSide,
    clippingPlanes: [cut],
    clipShadows: true,
  });
  const shared = 'varying vec3 vPlace;\nflat varying vec3 vFinish;\n';
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `attribute vec3 finish;\n${shared}${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      '#include <begin_vertex>\nvPlace = position;\nvFinish = finish;',
    );
    shader.fragmentShader = (shared + shader.fragmentShader).replace(
      '#include <color_fragment>',
      `#include <color_fragment>\n${pattern}`,
    );
  };
  return material;
}
