// Where the player is in classics, and what lives there. To one who watches, how many of each kind are left.
import type { ReactNode } from 'react';
import { figureOf } from '../link/frame.ts';
import { poseOf } from '../link/poses.ts';
import { playerName } from '../link/protocol.ts';
import { zoneAt } from '../scene/tour.ts';
import { Dot, type ViewProps } from './parts.tsx';

function Sides({ frame }: ViewProps): ReactNode {
  const living = frame.cast.filter(({ name }) => poseOf(frame, name)?.health !== 0);
  const teams = [...new Set([...frame.standing.ranks, ...frame.cast].map(({ team }) => team))].sort();
  return (
    <section className="plate whereabouts" aria-label="Alive">
      {teams.map((team) => (
        <p key={team}>
          <Dot team={team} />
          <b>{living.filter((member) => member.team === team).length}</b> {team}
        </p>
      ))}
    </section>
  );
}

export function ClassicsHud(props: ViewProps): ReactNode {
  const { session, frame } = props;
  if (session.view !== 'play') return <Sides {...props} />;
  const pose = poseOf(frame, playerName);
  const zone = pose && zoneAt(pose.z);
  return (
    zone && (
      <section key={zone.title} className="plate whereabouts zone" aria-label="Zone">
        <h2>{zone.title}</h2>
        <p>{zone.text}</p>
        <p>
          <small>Kills</small> <b>{figureOf(frame, 'kills')}</b> <small>Deaths</small>{' '}
          <b>{figureOf(frame, 'deaths')}</b>
        </p>
      </section>
    )
  );
}
