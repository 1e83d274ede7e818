// What lies over the game while it is played or watched.
import { type ReactNode, useEffect, useState } from 'react';
import { figureOf } from '../link/frame.ts';
import { poseOf, turnBetween } from '../link/poses.ts';
import { playerName } from '../link/protocol.ts';
import { isNews } from '../scene/bulletin.ts';
import { isMelee } from '../scene/models.ts';
import { teamColours } from '../scene/palette.ts';
import { ClassicsHud } from './classics_hud.tsx';
import { Cooldowns, DuelHud } from './duel_hud.tsx';
import { Bar, Dot, recent, Scoreboard, type ViewProps } from './parts.tsx';
import { VillageHud } from './village_hud.tsx';
import { Afflictions, WavesHud } from './waves_hud.tsx';
import './hud.css';
import './fights.css';

/** These games tell the score in their own way. */
const ownHuds = new Map([
  ['village', VillageHud],
  ['waves', WavesHud],
  ['duel', DuelHud],
  ['classics', ClassicsHud],
]);

function useHeld(code: string): boolean {
  const [isHeld, setHeld] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const options = { signal: stop.signal };
    addEventListener('keydown', (event) => event.code === code && setHeld(true), options);
    addEventListener('keyup', (event) => event.code === code && setHeld(false), options);
    addEventListener('blur', () => setHeld(false), options);
    return () => stop.abort();
  }, [code]);
  return isHeld;
}

function KillFeed(props: ViewProps): ReactNode {
  return (
    <ul className="feed" aria-label="Kills">
      {recent(props, 'died', 6)
        .slice(-5)
        .map((death) => (
          <li key={death.id} className={[death.agent, death.other].includes(playerName) ? 'own' : undefined}>
            {death.other && (
              <>
                <Dot team={death.otherTeam} />
                {death.other}
              </>
            )}
            <small> {death.text || 'died'} ▸ </small>
            <Dot team={death.team} />
            {death.agent}
          </li>
        ))}
    </ul>
  );
}

function Headline(props: ViewProps): ReactNode {
  const { frame, stage } = props;
  if (stage.game === 'flag') {
    const side = (team: string): ReactNode => {
      const carrier = frame.things.find((thing) => thing.name === `${team}_flag`)?.detail;
      return (
        <div style={{ background: teamColours.of(team) }}>
          <b>{figureOf(frame, team)}</b>
          <small>{carrier ? 'flag taken' : 'flag home'}</small>
        </div>
      );
    };
    return (
      <div className="headline sides">
        {side('red')}
        {side('blue')}
      </div>
    );
  }
  const goal = Number(figureOf(frame, 'winning_streak'));
  if (stage.game === 'arena' && frame.standing.ranks.some(({ name }) => name === playerName)) {
    const streak = Number(figureOf(frame, 'streak'));
    return (
      <div className="headline plate streak">
        <span>
          Streak <b>{streak}</b>
          {goal > 0 && ` of ${goal}`}
        </span>
        {goal > 0 && <Bar share={streak / goal} />}
      </div>
    );
  }
  return frame.standing.notice && <div className="headline plate">{frame.standing.notice}</div>;
}

function Announcement(props: ViewProps): ReactNode {
  const news = recent(props, 'announced', 3).findLast((item) => isNews(item, props.stage));
  if (!news || news.text === 'round_ended') return null;
  const who = news.agent === playerName ? 'You' : news.agent;
  const texts = new Map([
    ['flag_taken', `${who} took the flag`],
    ['scored', `${who} scored for ${news.team}!`],
    ['stole', `${who} stole a purse`],
    ['caught', 'The watch has caught you'],
  ]);
  return (
    <div key={news.id} className="announcement" style={{ borderColor: teamColours.of(news.team) }}>
      {texts.get(news.text) ?? `${news.agent} ${news.text}`}
    </div>
  );
}

function Wounds(props: ViewProps): ReactNode {
  const pose = poseOf(props.frame, playerName);
  const wounds = recent(props, 'hit', 1)
    .filter((hit) => hit.agent === playerName)
    .slice(-3);
  return (
    <>
      {wounds.length > 0 && <div key={wounds.at(-1)?.id} className="wound" />}
      {pose &&
        wounds
          .filter((wound) => wound.other && !props.theatre.firstPerson.isFencing)
          .map(({ id, end }) => {
            const turn = turnBetween(props.theatre.firstPerson.yaw, Math.atan2(end[0] - pose.x, end[2] - pose.z));
            return <div key={id} className="wound-from" style={{ rotate: `${-turn}rad` }} />;
          })}
    </>
  );
}

function Downed(props: ViewProps): ReactNode {
  const { frame, stage } = props;
  const killer = props.theatre.bulletin.since(0, 'died').findLast((death) => death.agent === playerName)?.other;
  const due = frame.player.respawn_tick;
  return (
    <div className="downed">
      <h1>{killer && killer !== playerName ? `${killer} got you` : 'You are down'}</h1>
      {due !== null && <p>Back in {Math.ceil((due - frame.tick) / stage.tick_rate)} s</p>}
    </div>
  );
}

function Vitals(props: ViewProps): ReactNode {
  const { frame, stage, theatre } = props;
  const pose = poseOf(frame, playerName);
  if (!pose || pose.health === 0) return <Downed {...props} />;
  const weapon = stage.weapons[pose.weapon];
  const { loaded, spare, is_reloading } = frame.player;
  const mark = recent(props, 'hit', 0.3).findLast((hit) => hit.other === playerName);
  const kill = recent(props, 'died', 1.5).findLast((death) => death.other === playerName);
  const taken = recent(props, 'picked_up', 2).findLast((taking) => taking.agent === playerName);
  const carried = frame.things.find((thing) => thing.kind === 'prop' && thing.detail === playerName);
  const hint = [
    !theatre.firstPerson.isLocked && 'Click to look around',
    kill && stage.game !== 'waves' && `You got ${kill.agent}`,
    taken && `Picked up ${taken.text.replaceAll('_', ' ')}`,
    carried && `You carry the ${carried.name.replaceAll('_', ' ')}`,
  ].find(Boolean);
  return (
    <>
      <div className="crosshair" />
      {mark && <div key={mark.id} className={kill ? 'hit-mark fatal' : 'hit-mark'} />}
      {hint && <div className="hint">{hint}</div>}
      {pose.health > 0 && (
        <section className="plate health" aria-label="Health">
          <b>{Math.max(Math.round(100 * pose.health), 1)}</b>
          <Bar share={pose.health} colour={pose.health < 0.31 ? 'var(--bad)' : 'var(--good)'} />
        </section>
      )}
      {weapon && !isMelee(weapon) && (
        <section className="plate ammunition" aria-label="Ammunition">
          <small>{is_reloading ? 'reloading' : weapon.name}</small>
          <b>{weapon.magazine > 0 ? loaded : '∞'}</b>
          {weapon.magazine > 0 && <span>/ {spare ?? '∞'}</span>}
        </section>
      )}
    </>
  );
}

export function Hud(props: ViewProps): ReactNode {
  const { session, frame, stage } = props;
  const OwnHud = ownHuds.get(stage.game);
  const isPlaying = session.view === 'play';
  const showsAll = useHeld('Tab') || frame.standing.is_over;
  return (
    <div className="hud">
      {isPlaying && <Wounds {...props} />}
      {isPlaying && (props.theatre.firstPerson.isFencing ? <Cooldowns {...props} /> : <Vitals {...props} />)}
      {isPlaying && <Afflictions {...props} />}
      <Headline {...props} />
      <Announcement {...props} />
      {stage.game !== 'waves' && stage.game !== 'duel' && <KillFeed {...props} />}
      {OwnHud && <OwnHud {...props} />}
      {!OwnHud && frame.standing.ranks.length > 0 && (
        <div className={showsAll ? 'plate scores all' : 'plate scores'}>
          <Scoreboard frame={frame} isBrief={!showsAll} />
        </div>
      )}
      {isPlaying && session.transport.isPaused && (
        <div className="plate paused">
          Paused: <kbd>P</kbd> goes on, <kbd>.</kbd> steps
        </div>
      )}
    </div>
  );
}
