// Timed effects, as signs in their colours that circle whoever has them.
import { Matrix4, Vector3 } from 'three';
import { memberOf } from '../link/frame.ts';
import type { Blend } from '../link/poses.ts';
import { type Brushes, colourOf } from './batch.ts';
import { effectColour, hash } from './palette.ts';
import { box } from './shapes.ts';

const signsEach = 3;
const plus = [box([0.24, 0.08, 0.04], [0, 0, 0]), box([0.08, 0.24, 0.04], [0, 0, 0])];
const upwards = [box([0.2, 0.22, 0.05], [0, 0, 0], 1, 0)];
const downwards = [box([0.2, 0.22, 0.05], [0, 0, 0], 1, 0, Math.PI)];
const drop = [box([0.11, 0.11, 0.11], [0, 0, 0], 1, 1, 0.8)];
const dash = [box([0.4, 0.04, 0.04], [0, 0, 0])];
const plate = [box([0.3, 0.45, 0.03], [0, 0, 0], 1, 0.5, Math.PI)];

/** How fast each goes round, in radians a second, and up, in bodies a second. */
const signs = new Map([
  ['heal', { blocks: plus, spin: 1, climb: 0.7 }],
  ['empower', { blocks: upwards, spin: 1, climb: 1 }],
  ['haste', { blocks: dash, spin: 9, climb: 0.3 }],
  ['shield', { blocks: plate, spin: 2, climb: 0 }],
  ['poison', { blocks: drop, spin: 1, climb: 0.5 }],
  ['slow', { blocks: dash, spin: 0.5, climb: -0.2 }],
  ['weaken', { blocks: downwards, spin: 1, climb: -0.7 }],
]);
const otherSign = { blocks: drop, spin: 3, climb: 0 };

/** `clock` is the world's. `hidden` is through whose eyes the camera looks. */
export function drawAfflictions({ glowing }: Brushes, blend: Blend, clock: number, hidden: string): void {
  const [matrix, place] = [new Matrix4(), new Vector3()];
  for (const { agent, effect } of blend.to.afflictions) {
    const [member, pose] = [memberOf(blend.to, agent), blend.find(agent)];
    if (!member || !pose || pose.health === 0 || agent === hidden) continue;
    const { blocks, spin, climb } = signs.get(effect) ?? otherSign;
    const [foot, height] = member.flies ? [-member.radius, 2 * member.radius] : [0, member.height];
    for (let i = 0; i < signsEach; i++) {
      const angle = spin * clock + (2 * Math.PI * i) / signsEach + (hash(effect) % 7);
      const climbed = climb * clock + i / signsEach;
      place.setFromCylindricalCoords(
        member.radius + 0.3,
        angle,
        foot + height * (climb ? climbed - Math.floor(climbed) : 0.5),
      );
      glowing.add(blocks, matrix.makeRotationY(angle).setPosition(place.add(pose)), colourOf(effectColour(effect)));
    }
  }
}
