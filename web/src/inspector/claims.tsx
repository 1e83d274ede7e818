// Who holds what: an agent's claims with the trees that came with them, and an object's places and users.
import type { ReactNode } from 'react';
import { isTaken, usageOf, usersOf } from '../link/fixtures.ts';
import type { Fixture, Loan } from '../link/protocol.ts';
import type { ViewProps } from '../ui/parts.tsx';
import { Link } from './link.tsx';
import { Outline } from './outline.tsx';
import { brief, pointText } from './wording.ts';

export function Claims({ session, frame, stage, loans }: ViewProps & { loans: Loan[] }): ReactNode {
  if (loans.length === 0) return <p className="empty">It uses no smart object.</p>;
  return [...loans.entries()].map(([depth, loan]) => {
    const tree = session.trees.get(loan.tree);
    const marks = { running: new Set(loan.running), results: new Map(), pulses: new Map() };
    const notes = [
      loan.place >= 0 && `place ${loan.place + 1}`,
      loan.is_occupying && 'occupied',
      loan.is_paused && 'paused',
      `for ${Math.round((frame.tick - loan.since) / stage.tick_rate)} s`,
    ];
    return (
      <details key={`${depth} ${loan.tree}`} className="claim" open={depth === loans.length - 1}>
        <summary>
          <b>{loan.behavior}</b> from <Link session={session} name={loan.object} />{' '}
          <small>{notes.filter(Boolean).join(', ')}</small>
        </summary>
        {tree && <Outline session={session} tree={tree} marks={marks} isBorrowed />}
      </details>
    );
  });
}

export function Places({ session, frame, fixture }: ViewProps & { fixture: Fixture }): ReactNode {
  const usage = usageOf(frame, fixture);
  const users = usersOf(frame, fixture);
  const isOpen = frame.open_doors.includes(usage.fixture);
  return (
    <>
      <p>
        At {pointText(fixture.position)}
        {fixture.is_door
          ? `, ${isOpen ? 'open' : 'shut'}`
          : fixture.radius > 0 && `, with a radius of ${brief(String(fixture.radius))} m`}
        {fixture.inside && ', inside '}
        <Link session={session} name={fixture.inside} />. It offers{' '}
        {fixture.behaviors.join(', ') || 'nothing of its own'}.
      </p>
      <h3>{usage.count === 1 ? '1 user' : `${usage.count} users`}</h3>
      <table className="sheet" aria-label="Places">
        <tbody>
          {[...fixture.places.keys()].map((place) => {
            const user = users.find((one) => one.place === place);
            return (
              <tr key={place}>
                <th>Place {place + 1}</th>
                <td>
                  {user ? (
                    <Link session={session} name={user.name} />
                  ) : (
                    <span className="dim">{isTaken(usage, place) ? 'taken' : 'free'}</span>
                  )}
                </td>
                <td>{user?.behaviour}</td>
              </tr>
            );
          })}
          {users
            .filter(({ place }) => place < 0)
            .map(({ name, behaviour }) => (
              <tr key={`${name} ${behaviour}`}>
                <td>
                  <Link session={session} name={name} />
                </td>
                <td>{behaviour}</td>
              </tr>
            ))}
        </tbody>
      </table>
      {usage.count > users.length && <p className="empty">Far from the camera: {usage.count - users.length}.</p>}
    </>
  );
}
