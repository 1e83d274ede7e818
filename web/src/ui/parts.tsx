// Small pieces that the HUD, the menu and the inspector share.
import type { ReactNode } from 'react';
import type { Frame } from '../link/frame.ts';
import { playerName } from '../link/protocol.ts';
import type { Session, Stage } from '../link/session.ts';
import type { Item } from '../scene/bulletin.ts';
import { teamColours } from '../scene/palette.ts';
import type { Theatre } from '../scene/theatre.ts';

export interface ViewProps {
  theatre: Theatre;
  session: Session;
  stage: Stage;
  frame: Frame;
}

/** What has happened of a type, the oldest first. */
export function recent({ theatre, frame, stage }: ViewProps, type: string, seconds: number): Item[] {
  return theatre.bulletin.since(frame.tick - seconds * stage.tick_rate, type);
}

export function Dot({ team }: { team: string }): ReactNode {
  return <i className="dot" style={{ background: teamColours.of(team) }} />;
}

export function Bar({ share, colour }: { share: number; colour?: string }): ReactNode {
  return (
    <span className="bar">
      <span style={{ width: `${100 * Math.min(Math.max(share, 0), 1)}%`, background: colour }} />
    </span>
  );
}

export function Check({
  label,
  isOn,
  onChange,
  hint,
}: {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  hint?: string;
}): ReactNode {
  return (
    <label className="check" title={hint}>
      <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

export function Scoreboard({ frame, isBrief = false }: { frame: Frame; isBrief?: boolean }): ReactNode {
  const { ranks } = frame.standing;
  if (ranks.length === 0) return null;
  return (
    <table className="scoreboard" aria-label="Scoreboard">
      <thead>
        <tr>
          <th />
          <th>Kills</th>
          <th>Deaths</th>
          {!isBrief && <th>Best streak</th>}
        </tr>
      </thead>
      <tbody>
        {ranks
          .filter((rank, place) => !isBrief || place < 8 || rank.name === playerName)
          .map((rank) => (
            <tr key={rank.name} className={rank.name === playerName ? 'own' : undefined}>
              <td>
                <Dot team={rank.team} />
                {rank.name}
              </td>
              <td>{rank.kills}</td>
              <td>{rank.deaths}</td>
              {!isBrief && <td>{rank.best_streak}</td>}
            </tr>
          ))}
      </tbody>
    </table>
  );
}
