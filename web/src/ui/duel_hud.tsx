// The two fighters' lives and rounds, the verdict, and the player's cooldowns.
import type { CSSProperties, ReactNode } from 'react';
import { bladeOf, figureOf, teamOf } from '../link/frame.ts';
import { playerName } from '../link/protocol.ts';
import { teamColours } from '../scene/palette.ts';
import { recent, type ViewProps } from './parts.tsx';
import { Tutorial } from './tutorial.tsx';

const verdictSeconds = 2.4;
const buttons = new Map([
  ['attack', 'Click'],
  ['special', 'Right click'],
  ['dodge', 'Space'],
  ['block', 'Shift'],
]);

export function Cooldowns({ frame, theatre }: ViewProps): ReactNode {
  const blade = bladeOf(frame, playerName);
  return (
    <>
      {!theatre.firstPerson.isLocked && <div className="hint">Click to look around</div>}
      <ul className="cooldowns" aria-label="Moves">
        {blade?.cooldowns.map(({ kind, spent_at, ready_at }) => {
          const left = Math.min(Math.max((ready_at - frame.tick) / Math.max(ready_at - spent_at, 1), 0), 1);
          return (
            <li
              key={kind}
              className="plate"
              aria-label={kind}
              aria-busy={left > 0}
              data-is-doing={blade.kind === kind}
              style={{ '--left': left } as CSSProperties}
            >
              <b>{kind}</b>
              <small>{buttons.get(kind)}</small>
            </li>
          );
        })}
      </ul>
    </>
  );
}

function Side({ frame, side }: ViewProps & { side: string }): ReactNode {
  const name = figureOf(frame, side);
  const { lives = 0, max_lives = 1 } = bladeOf(frame, name) ?? {};
  const style = {
    '--colour': teamColours.of(teamOf(frame, name)),
    '--health': lives / max_lives,
    '--lives': Math.min(max_lives, 20),
  };
  return (
    <div className={side}>
      {name === playerName ? 'You' : name}
      <div
        className="pips"
        role="img"
        aria-label={`${name} has ${Math.ceil(lives)} lives`}
        style={style as CSSProperties}
      />
    </div>
  );
}

function Verdict(props: ViewProps): ReactNode {
  const news = recent(props, 'announced', verdictSeconds).findLast(({ text }) => text === 'round_ended');
  if (!news) return null;
  return (
    <div key={news.id} className="banner" role="status">
      <h1>
        {news.other === playerName ? 'You win the round' : news.other ? `The ${news.other} wins the round` : 'A draw'}
      </h1>
    </div>
  );
}

export function DuelHud(props: ViewProps): ReactNode {
  const { frame, session } = props;
  return (
    <>
      <section className="headline plate bout" aria-label="Score">
        <Side {...props} side="first" />
        <b>
          {figureOf(frame, 'first_wins')} : {figureOf(frame, 'second_wins')}
        </b>
        <Side {...props} side="second" />
      </section>
      <Verdict {...props} />
      {session.view === 'play' && figureOf(frame, 'second') === 'trainer' && <Tutorial {...props} />}
    </>
  );
}
