// The wave and what is left of it, its boss, the effects on the player, and the closing statistics.
import type { ReactNode } from 'react';
import { type Frame, figureOf } from '../link/frame.ts';
import { poseOf } from '../link/poses.ts';
import { playerName } from '../link/protocol.ts';
import { isBoss } from '../scene/anatomy.ts';
import { effectColour } from '../scene/palette.ts';
import { Bar, recent, type ViewProps } from './parts.tsx';

const bannerSeconds = 3;
const effectWords = new Map([
  ['heal', 'Healing'],
  ['poison', 'Poisoned'],
  ['haste', 'Hastened'],
  ['slow', 'Slowed'],
  ['empower', 'Empowered'],
  ['weaken', 'Weakened'],
  ['shield', 'Shielded'],
  ['expose', 'Exposed'],
]);

export function Afflictions({ frame }: ViewProps): ReactNode {
  const effects = frame.afflictions.filter(({ agent }) => agent === playerName).map(({ effect }) => effect);
  const [first] = effects;
  if (!first) return null;
  return (
    <>
      <div className="afflicted" style={{ color: effectColour(first) }} />
      <ul className="afflictions" aria-label="Effects">
        {effects.map((effect) => (
          <li key={effect} className="plate" style={{ borderColor: effectColour(effect) }}>
            {effectWords.get(effect) ?? effect}
          </li>
        ))}
      </ul>
    </>
  );
}

export function WaveStatistics({ frame }: { frame: Frame }): ReactNode {
  const rows = [
    ['Wave', figureOf(frame, 'wave')],
    ['Kills', figureOf(frame, 'kills')],
    ['Accuracy', `${Math.round(100 * Number(figureOf(frame, 'accuracy')))}%`],
    ['Head shots', figureOf(frame, 'head_shots')],
  ];
  return (
    <section aria-label="Statistics">
      <dl className="statistics">
        {rows.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Banner(props: ViewProps): ReactNode {
  const news = [...recent(props, 'wave_ended', bannerSeconds), ...recent(props, 'wave_started', bannerSeconds)]
    .sort((a, b) => a.id - b.id)
    .at(-1);
  if (!news) return null;
  const hasBegun = news.type === 'wave_started';
  return (
    <div key={news.id} className="banner" role="status">
      <h1>{hasBegun ? `Wave ${news.amount}` : `Wave ${news.amount} is beaten`}</h1>
      {hasBegun && news.text === 'boss' && <p>A boss comes with it</p>}
    </div>
  );
}

export function WavesHud(props: ViewProps): ReactNode {
  const { frame, session } = props;
  const [enemies, toCome] = [Number(figureOf(frame, 'enemies')), Number(figureOf(frame, 'points_left'))];
  const boss = frame.cast.find(isBoss);
  const left = toCome >= 1 ? `${enemies} alive, more to come` : enemies > 0 ? `${enemies} left` : 'A pause';
  return (
    <>
      <section className="plate whereabouts" aria-label="Wave">
        <h2>Wave {figureOf(frame, 'wave')}</h2>
        <p>{left}</p>
        {session.view === 'play' && (
          <p>
            <small>Kills</small> <b>{figureOf(frame, 'kills')}</b>
          </p>
        )}
      </section>
      {boss && (
        <section className="headline plate boss" aria-label="Boss">
          Boss
          <Bar share={poseOf(frame, boss.name)?.health ?? 0} colour="var(--bad)" />
        </section>
      )}
      {frame.standing.is_over ? (
        <div className="plate scores all">
          <WaveStatistics frame={frame} />
        </div>
      ) : (
        <Banner {...props} />
      )}
    </>
  );
}
