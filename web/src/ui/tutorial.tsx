// The duel's lessons. Each gives way to the next when the player has done what it asks.
import type { ReactNode } from 'react';
import { poseOf } from '../link/poses.ts';
import { playerName } from '../link/protocol.ts';
import type { Stage } from '../link/session.ts';
import type { Item } from '../scene/bulletin.ts';
import type { ViewProps } from './parts.tsx';

interface Lesson {
  keys: string;
  text: string;
  /** `since` gives what has happened of a type during this lesson. */
  isLearnt: (since: (type: string) => Item[], props: ViewProps) => boolean;
}

const isOwn = ({ agent }: Item): boolean => agent === playerName;
const makes = (kind: string) => (move: Item) => isOwn(move) && move.text === kind;

const lessons: Lesson[] = [
  {
    keys: 'W A S D',
    text: 'Walk up to the trainer. The mouse turns you.',
    isLearnt: (_, { frame }) => {
      const [own, trainer] = [poseOf(frame, playerName), poseOf(frame, 'trainer')];
      return !!own && !!trainer && own.speed > 0.5 && Math.hypot(own.x - trainer.x, own.z - trainer.z) < 4;
    },
  },
  {
    keys: 'Click',
    text: 'Step close, and hit him.',
    isLearnt: (since) => since('hit').some(({ other }) => other === playerName),
  },
  {
    keys: 'Hold the button',
    text: 'Chain three blows into a combo.',
    // The first blow may have begun before the lesson.
    isLearnt: (since) =>
      new Set(
        since('move')
          .filter(makes('attack'))
          .map(({ detail }) => detail)
          .filter((name) => name !== 'attack'),
      ).size >= 2,
  },
  {
    keys: 'Right click',
    text: 'Lunge. It is slow to start, and reaches far.',
    isLearnt: (since) => since('move').some(makes('special')),
  },
  {
    keys: 'Space',
    text: 'Dodge, the way that you walk. Nothing hurts you meanwhile.',
    isLearnt: (since) => since('move').some(makes('dodge')),
  },
  {
    keys: 'Shift',
    text: 'Face him, and block his lunge just as the red lane fills. That staggers him.',
    isLearnt: (since) => since('deflected').some(isOwn),
  },
];

/** By stage, since the HUD is taken down while the menu is open. */
const progress = new WeakMap<Stage, { learnt: number; tick: number }>();

export function Tutorial(props: ViewProps): ReactNode {
  const { stage, frame, theatre } = props;
  let { learnt, tick } = progress.get(stage) ?? { learnt: 0, tick: 0 };
  if (lessons[learnt]?.isLearnt((type) => theatre.bulletin.since(tick, type), props)) {
    [learnt, tick] = [learnt + 1, frame.tick];
    progress.set(stage, { learnt, tick });
  }
  const { keys, text } = lessons[learnt] ?? { keys: 'Esc', text: 'That is all of it. Pick a real foe from the menu.' };
  return (
    <section key={learnt} className="plate lesson" aria-label="Lesson">
      <small>{learnt < lessons.length ? `Lesson ${learnt + 1} of ${lessons.length}` : 'Well done'}</small>
      <p>
        <kbd>{keys}</kbd> {text}
      </p>
    </section>
  );
}
