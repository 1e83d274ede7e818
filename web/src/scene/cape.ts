// A cape: a chain of strips, each of which swings after the one above it.
import { Euler, MathUtils, Matrix4, Vector3 } from 'three';
import type { Limb } from './debris.ts';
import { box } from './shapes.ts';

const stripLength = 0.19;
const strips = [0, 1, 2, 3, 4].map((i) => {
  const width = 0.42 + 0.04 * i;
  const folds = [-1, 0, 1].map((x) =>
    box([width / 3, stripLength + 0.02, 0.02], [(x * width) / 3, -stripLength / 2, x ? 0 : -0.015], x ? 0.8 : 0.62),
  );
  return i < 4 ? folds : [...folds, box([width, 0.035, 0.045], [0, -stripLength, -0.005], 0.3)];
});

export class Cape {
  /** By strip, how far it flies back and to the side, in radians. */
  private readonly angles = strips.map(() => ({ back: 0.15, aside: 0 }));

  constructor(private readonly colour: string) {}

  /** In its wearer's frame, as is `velocity`. Its strips will be the limbs from `first` on. */
  hang(torso: Matrix4, first: number, velocity: Vector3, turnRate: number, clock: number, seconds: number): Limb[] {
    const top = new Vector3(0, 0.53, -0.17).applyMatrix4(torso);
    const { x: lean, y: twist } = new Euler().setFromRotationMatrix(torso, 'XZY');
    const wind = Math.min(velocity.length() / 4, 1.5);
    return this.angles.map((angle, i) => {
      const flutter = (0.03 + 0.16 * wind) * Math.sin((wind > 0.2 ? 13 : 2.5) * clock - 1.3 * i);
      const back = 0.12 + Math.max(Math.atan(0.22 * velocity.z), -0.05) + 0.2 * wind + flutter;
      const aside = MathUtils.clamp(-0.09 * velocity.x + 0.04 * turnRate, -0.6, 0.6);
      const share = 1 - Math.exp(-(20 - 3 * i) * seconds);
      angle.back += (back - angle.back) * share;
      angle.aside += (aside - angle.aside) * share;
      // The upper strips lie on the back.
      const pitch = Math.max(angle.back, i < 3 ? lean + 0.05 : 0);
      const matrix = new Matrix4()
        .makeRotationFromEuler(new Euler(pitch, 0.8 * twist, angle.aside, 'YXZ'))
        .setPosition(top);
      top.set(0, -stripLength, 0).applyMatrix4(matrix);
      return { blocks: strips[i] ?? [], matrix, colour: this.colour, parent: i === 0 ? 0 : first + i - 1 };
    });
  }
}
