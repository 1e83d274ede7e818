// What the village's figures say: where the player is, what is thought of it, and whether it is seen.
import type { ReactNode } from 'react';
import { figureOf } from '../link/frame.ts';
import { poseOf } from '../link/poses.ts';
import { playerName } from '../link/protocol.ts';
import { tradeOf } from '../scene/wardrobe.ts';
import { Clock } from './calendar.tsx';
import { Bar, type ViewProps } from './parts.tsx';

function Stealth({ noticed }: { noticed: number }): ReactNode {
  return (
    <section className="plate stealth" aria-label="Stealth">
      {noticed >= 1 ? 'Seen' : noticed > 0 ? 'Being noticed' : 'Unseen'}
      <Bar share={noticed} colour={noticed >= 1 ? 'var(--bad)' : undefined} />
    </section>
  );
}

export function VillageHud({ session, frame }: ViewProps): ReactNode {
  const village = figureOf(frame, 'village');
  const reputation = Math.round(Number(figureOf(frame, 'reputation')));
  const near = figureOf(frame, 'near');
  const pose = session.view === 'play' ? poseOf(frame, playerName) : null;
  const isSneaking = pose !== null && pose.stature < 1;
  return (
    <>
      <section className="plate whereabouts" aria-label="Village">
        {village && <h2>{village.replaceAll('_', ' ')}</h2>}
        <Clock date={frame.date} />
        {village && (
          <p>
            <small>Reputation</small> <b className={reputation < 0 ? 'disgraced' : undefined}>{reputation}</b>{' '}
            <small>Purses</small> <b>{figureOf(frame, 'purses')}</b>
          </p>
        )}
      </section>
      {isSneaking && <Stealth noticed={Number(figureOf(frame, 'noticed'))} />}
      {pose && near && (
        <div className="hint offer-of-use">
          <kbd>E</kbd> {isSneaking ? `Pick the ${tradeOf(near)}’s pocket` : `Talk to the ${tradeOf(near)}`}
        </div>
      )}
    </>
  );
}
