// The tabs about a living world: an agent's day and what it knows, and anything's links.
import type { ReactNode } from 'react';
import type { Belief, Life } from '../link/protocol.ts';
import { hourText, weekdayOf } from '../ui/calendar.tsx';
import type { ViewProps } from '../ui/parts.tsx';
import { Link } from './link.tsx';
import { brief } from './wording.ts';

type LifeProps = ViewProps & { life: Life };

export function Day({ session, frame, life }: LifeProps): ReactNode {
  if (life.day.length === 0) return <p className="empty">It has no routine.</p>;
  return (
    <>
      <p className="empty">
        The routine {life.routine}, with its own lateness. It is {hourText(frame.date.hour)} on day{' '}
        {weekdayOf(frame.date)} of the week.
      </p>
      <table className="sheet" aria-label="Routine">
        <tbody>
          {[...life.day.entries()].map(([index, { at, activity, place, days, is_current }]) => (
            <tr key={index} className={is_current ? 'picked' : undefined} aria-current={is_current}>
              <th>{hourText(at)}</th>
              <td>{activity}</td>
              <td>
                <Link session={session} name={place} />
              </td>
              <td className="dim">{days.length > 0 && `days ${days.join(', ')}`}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

export function Ties({ session, life: { ties, tie_count } }: LifeProps): ReactNode {
  if (ties.length === 0) return <p className="empty">It has no links.</p>;
  return (
    <>
      <table className="sheet" aria-label="Relations">
        <tbody>
          {ties.map(({ name, other, value, is_incoming }) => (
            <tr key={`${is_incoming} ${name} ${other}`}>
              <th title={is_incoming ? `From ${other} to it` : `From it to ${other}`}>
                <span className="dim">{is_incoming ? '←' : '→'}</span> {name}
              </th>
              <td>
                <Link session={session} name={other} />
              </td>
              <td>{value !== 0 && brief(String(value))}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {tie_count > ties.length && <p className="empty">And {(tie_count - ties.length).toLocaleString('en')} more.</p>}
    </>
  );
}

const sources: Record<Belief['source'], string> = {
  seen: 'Saw it',
  inferred: 'Found somebody at the scene',
  told: 'Was told',
  heard: 'Heard it',
  suffered: 'Suffered it',
};

export function Beliefs({ session, frame, stage, life }: LifeProps): ReactNode {
  if (life.beliefs.length === 0) return <p className="empty">It knows of no deed.</p>;
  const after = (words: string, name: string): ReactNode =>
    name && (
      <>
        {words} <Link session={session} name={name} />
      </>
    );
  return (
    <ul className="beliefs" aria-label="Knowledge">
      {[...life.beliefs.entries()].map(([index, belief]) => (
        <li key={index}>
          <p>
            <b>{belief.deed}</b>
            {after(' on', belief.victim)}{' '}
            <small>{Math.round((frame.tick - belief.tick) / stage.tick_rate)} s ago</small>
          </p>
          <p>
            {sources[belief.source]}
            {belief.source === 'told' && after(' by', belief.teller)}.{' '}
            {after('Suspects', belief.suspect) || 'Suspects nobody'}
            {belief.suspect !== belief.doer && after('; it was', belief.doer)}.
          </p>
          <p className="dim">
            {[
              belief.has_shouted && 'Has shouted.',
              belief.has_reported && 'Has reported it.',
              belief.is_dismissed && 'Has dismissed it.',
            ]
              .filter(Boolean)
              .join(' ')}
          </p>
        </li>
      ))}
    </ul>
  );
}
