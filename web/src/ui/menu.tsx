// The menu: the match in hand, the games, the controls and the settings.
import type { ReactNode } from 'react';
import { bladeOf, figureOf } from '../link/frame.ts';
import { type Offer, playerName } from '../link/protocol.ts';
import type { Session } from '../link/session.ts';
import { isArmed } from '../scene/blades.ts';
import type { Theatre } from '../scene/theatre.ts';
import { changeSettings, settings } from '../settings.ts';
import { Emblem } from './emblems.tsx';
import { Check, Scoreboard, type ViewProps } from './parts.tsx';
import { edit, inspect, resume, watchBot } from './shortcuts.ts';
import { WaveStatistics } from './waves_hud.tsx';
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
];
const scoreKeys = [['Tab', 'Scores']];
const fencingKeys = [
  ['W A S D', 'Walk'],
  ['Mouse', 'Turn'],
  ['Click', 'Attack; hold for a combo'],
  ['Right click', 'Lunge'],
  ['Space', 'Dodge'],
  ['Shift', 'Block'],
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
const editingKeys = [['B', 'Editor']];
const commonKeys = [
  ['I', 'Inspector'],
  ['Esc', 'Menu'],
];

const aims = new Map([
  ['waves', 'Outlast the waves. A glowing head is a weak spot, and shots are slow enough to step round.'],
  ['duel', 'A hit takes one life. Red ground warns of a strong blow: dodge it, or block it and strike back.'],
  [
    'classics',
    'Go north, through the crypt, the yard and the offices. The way out opens when the squad’s leader falls.',
  ],
  ['village', 'Do as you like. A baker at work can be sent on an errand, and a crime that is seen brings the watch.'],
]);
const storyAim =
  'Wait for the smith to sit down in the tavern. Then knock out a drunk before its door, and stay to see who comes. The bot does so after 19:15.';

function keysOf({ theatre, session, stage, frame }: ViewProps): string[][] {
  if (!session.canPlay) return watchingKeys;
  if (theatre.firstPerson.isFencing || isArmed(bladeOf(frame, playerName))) return fencingKeys;
  if (stage.game === 'village') return [...walkingKeys, ...villageKeys];
  if (aims.has(stage.game)) return [...walkingKeys, ...fightingKeys];
  const isRanked = frame.standing.ranks.some(({ name }) => name === playerName);
  return isRanked ? [...walkingKeys, ...fightingKeys, ...scoreKeys] : walkingKeys;
}

function outcomeOf({ stage, frame }: ViewProps): string {
  const winner = figureOf(frame, 'winner');
  if (stage.game === 'waves') return winner === 'players' ? 'Every wave is beaten!' : 'The horde got you';
  return winner === playerName ? 'You win!' : winner ? `${winner} wins` : 'Game over';
}

function Match(props: ViewProps): ReactNode {
  const { theatre, session, stage, frame } = props;
  const start = session.canPlay ? 'Play' : 'Watch';
  const goal = Number(figureOf(frame, 'winning_streak'));
  const hasStory = figureOf(frame, 'story') !== '';
  const aim = goal > 0 ? `${goal} kills in one life win.` : hasStory ? storyAim : aims.get(stage.game);
  const results =
    stage.game === 'waves' ? (
      <WaveStatistics frame={frame} />
    ) : (
      <Scoreboard frame={frame} isBrief={stage.game === 'classics'} />
    );
  return (
    <section className="card match">
      <h1>{frame.standing.is_over ? outcomeOf(props) : stage.title || 'Troupe'}</h1>
      {frame.standing.is_over ? (
        results
      ) : (
        <>
          {session.canPlay && aim && <p>{aim}</p>}
          <dl className="keys">
            {[...keysOf(props), ...(session.hasWorkbench ? editingKeys : []), ...commonKeys].map(([key, deed]) => (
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
        {hasStory && session.canPlay && (
          <button type="button" onClick={() => watchBot(theatre)}>
            Watch the bot
          </button>
        )}
        <button type="button" onClick={() => inspect(theatre)}>
          Inspect
        </button>
        {session.hasWorkbench && (
          <button type="button" onClick={() => edit(theatre)}>
            Edit
          </button>
        )}
      </div>
    </section>
  );
}

function OfferCard({ session, offer }: { session: Session; offer: Offer }): ReactNode {
  const pick = (place: number): void => {
    session.difficulties.set(offer.name, place);
    session.changed();
  };
  return (
    <section
      className={offer.name === session.stage?.game ? 'card offer current' : 'card offer'}
      aria-label={offer.name}
      title={session.stage ? offer.summary : undefined}
    >
      <header>
        <Emblem game={offer.name} />
        <h2>{offer.name}</h2>
        {offer.difficulties.length > 0 && (
          <select
            aria-label="Difficulty"
            value={session.difficultyOf(offer)}
            onChange={(event) => pick(event.target.selectedIndex)}
          >
            {offer.difficulties.map((name, place) => (
              <option key={name} value={place}>
                {name}
              </option>
            ))}
          </select>
        )}
      </header>
      {!session.stage && <p>{offer.summary}</p>}
      <div className="buttons">
        {offer.modes.map((mode, place) => (
          <button
            key={mode}
            type="button"
            className={session.stage || place > 0 ? undefined : 'primary'}
            disabled={session.isLoading}
            onClick={() => session.choose(offer, place)}
          >
            {mode}
          </button>
        ))}
      </div>
    </section>
  );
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
      <label title="Fine has shadows and the full resolution">
        Graphics{' '}
        <select
          value={settings.isFine ? 'Fine' : 'Plain'}
          onChange={(event) => change({ isFine: event.target.value === 'Fine' })}
        >
          <option>Fine</option>
          <option>Plain</option>
        </select>
      </label>
    </section>
  );
}

export function Menu({ theatre }: { theatre: Theatre }): ReactNode {
  const { session } = theatre;
  const { stage, frame, offers } = session;
  // The game in hand comes first.
  const sorted = [...offers].sort((a, b) => Number(b.name === stage?.game) - Number(a.name === stage?.game));
  const heading = stage ? 'Start anew' : 'Play against the NPCs, then press I to see why they did it.';
  return (
    <div className={stage ? 'menu' : 'menu opening'}>
      {stage && frame && <Match theatre={theatre} session={session} stage={stage} frame={frame} />}
      {stage && <Settings session={session} />}
      {!stage && <h1 className="brand">Troupe</h1>}
      {offers.length > 0 && <p className="heading">{session.isLoading ? 'Loading…' : heading}</p>}
      {!stage && offers.length === 0 && <p className="heading">Waiting for the game’s next tick…</p>}
      <div className="offers">
        {sorted.map((offer) => (
          <OfferCard key={offer.name} session={session} offer={offer} />
        ))}
      </div>
    </div>
  );
}
