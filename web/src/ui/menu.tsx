// The menu: the match in hand, the games, the controls and the settings.
import type { ReactNode } from 'react';
import { figureOf } from '../link/frame.ts';
import { playerName } from '../link/protocol.ts';
import type { Session } from '../link/session.ts';
import type { Theatre } from '../scene/theatre.ts';
import { changeSettings, settings } from '../settings.ts';
import { Check, Scoreboard, type ViewProps } from './parts.tsx';
import { inspect, resume } from './shortcuts.ts';
import './menu.css';

const walkingKeys = [
  ['W A S D', 'Walk'],
  ['Mouse', 'Look'],
  ['C', 'Crouch'],
];
const fightingKeys = [
  ['Click', 'Fire'],
  ['R', 'Reload'],
  ['Q', 'Next weapon'],
  ['Space', 'Jump'],
  ['Tab', 'Scores'],
];
const villageKeys = [
  ['E', 'Talk'],
  ['C and E', 'Pick a pocket'],
  ['Click', 'Punch'],
];
const watchingKeys = [
  ['Drag', 'Turn'],
  ['Right drag', 'Pan'],
  ['Wheel', 'Zoom'],
  ['W A S D Q E', 'Fly'],
  ['Click', 'Follow an agent'],
  ['Space', 'Pause'],
];
const commonKeys = [
  ['I', 'Inspector'],
  ['Esc', 'Menu'],
];

function Match({ theatre, session, stage, frame }: ViewProps): ReactNode {
  const winner = figureOf(frame, 'winner');
  const outcome = winner === playerName ? 'You win!' : winner ? `${winner} wins` : 'Game over';
  const armedKeys = frame.standing.ranks.some(({ name }) => name === playerName) ? fightingKeys : [];
  const own = session.canPlay
    ? [...walkingKeys, ...(stage.game === 'village' ? villageKeys : armedKeys)]
    : watchingKeys;
  const start = session.canPlay ? 'Play' : 'Watch';
  const goal = Number(figureOf(frame, 'winning_streak'));
  return (
    <section className="card match">
      <h1>{frame.standing.is_over ? outcome : stage.title || 'Troupe'}</h1>
      {frame.standing.is_over ? (
        <Scoreboard frame={frame} />
      ) : (
        <>
          {session.canPlay && goal > 0 && <p>{goal} kills in one life win.</p>}
          <dl className="keys">
            {[...own, ...commonKeys].map(([key, deed]) => (
              <div key={key}>
                <dt>
                  <kbd>{key}</kbd>
                </dt>
                <dd>{deed}</dd>
              </div>
            ))}
          </dl>
        </>
      )}
      <div className="buttons">
        {!frame.standing.is_over && (
          <button type="button" className="primary" onClick={() => resume(theatre)}>
            {frame.index > 0 ? 'Go on' : start}
          </button>
        )}
        <button type="button" onClick={() => inspect(theatre)}>
          Inspect
        </button>
      </div>
    </section>
  );
}

function Offers({ session }: { session: Session }): ReactNode {
  return [...session.offers.entries()].map(([index, offer]) => (
    <section key={index} className="card offer" aria-label={offer.name}>
      <h2>{offer.name}</h2>
      <p>{offer.summary}</p>
      <div className="buttons">
        {offer.modes.map((mode, place) => (
          <button
            key={mode}
            type="button"
            className={session.stage ? undefined : 'primary'}
            disabled={session.isLoading}
            onClick={() => session.choose(index, place)}
          >
            {mode}
          </button>
        ))}
      </div>
    </section>
  ));
}

function Settings({ session }: { session: Session }): ReactNode {
  const change = (changes: Partial<typeof settings>): void => {
    changeSettings(changes);
    session.changed();
  };
  return (
    <section className="card settings">
      <label>
        Sound{' '}
        <input
          type="range"
          min={0}
          max={1}
          step={0.05}
          value={settings.volume}
          onChange={(event) => change({ volume: event.target.valueAsNumber })}
        />
      </label>
      <label>
        Mouse{' '}
        <input
          type="range"
          min={0.2}
          max={3}
          step={0.05}
          value={settings.sensitivity}
          onChange={(event) => change({ sensitivity: event.target.valueAsNumber })}
        />
      </label>
      <Check label="Invert mouse" isOn={settings.invertsMouse} onChange={(invertsMouse) => change({ invertsMouse })} />
      <Check
        label="Fine picture"
        hint="Shadows and the full resolution"
        isOn={settings.isFine}
        onChange={(isFine) => change({ isFine })}
      />
    </section>
  );
}

export function Menu({ theatre }: { theatre: Theatre }): ReactNode {
  const { session } = theatre;
  const { stage, frame, offers } = session;
  const heading = stage ? 'Start anew' : 'Play against the NPCs, then press I to see why they did it.';
  return (
    <div className={stage ? 'menu' : 'menu opening'}>
      {stage && frame && <Match theatre={theatre} session={session} stage={stage} frame={frame} />}
      {!stage && <h1 className="brand">Troupe</h1>}
      {offers.length > 0 && <p className="heading">{session.isLoading ? 'Loading…' : heading}</p>}
      {!stage && offers.length === 0 && <p className="heading">Waiting for the game’s next tick…</p>}
      <div className="offers">
        <Offers session={session} />
      </div>
      {stage && <Settings session={session} />}
    </div>
  );
}
