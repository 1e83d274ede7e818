// The tabs that only list things: senses, the last query, and all state.
import { type ReactNode, useState } from 'react';
import type { Contact, Mind, Query } from '../link/protocol.ts';
import type { ViewProps } from '../ui/parts.tsx';
import { nest, type RowGroup } from './story.ts';
import { brief, pointText } from './wording.ts';

const mostPoints = 40;

export function Senses({ mind, frame, stage }: ViewProps & { mind: Mind }): ReactNode {
  const member = frame.cast[frame.slots.get(mind.name) ?? -1];
  if (!member || !mind.memory) return <p className="empty">It has no senses.</p>;
  const seconds = (ticks: number): string => `${(ticks / stage.tick_rate).toFixed(1)} s`;
  const knowledge = ({ awareness, is_visible, sense, sensed_at, forget_at }: Contact): string => {
    if (awareness < 1) return `glimpsed, ${Math.round(100 * awareness)}% aware`;
    return is_visible
      ? 'in view'
      : `by ${sense} ${seconds(frame.tick - sensed_at)} ago; forgets in ${seconds(forget_at - frame.tick)}`;
  };
  const { contacts, noise } = mind.memory;
  const rays = mind.look ?? [];
  return (
    <>
      <p className="empty">
        It sees {brief(String(member.sight_range))} m, over {Math.round(member.field_of_view)}°.
      </p>
      <h3>In mind</h3>
      {contacts.length === 0 && <p className="empty">Nobody.</p>}
      <table className="sheet">
        <tbody>
          {contacts.map((contact) => (
            <tr
              key={`${contact.target} ${contact.awareness < 1}`}
              className={contact.is_attended ? 'picked' : undefined}
              title={contact.is_attended ? 'Has its attention' : undefined}
            >
              <th>{contact.target}</th>
              <td className="dim">{contact.attitude}</td>
              <td>
                {knowledge(contact)} <span className="dim">{pointText(contact.position)}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <h3>Last look</h3>
      {rays.length === 0 && <p className="empty">Nobody whom it notices was within its cone.</p>}
      <table className="sheet">
        <tbody>
          {rays.map(({ target, from, to, fraction }) => (
            <tr key={target}>
              <th>{target}</th>
              <td>
                {fraction < 1
                  ? `blocked after ${(fraction * Math.hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2])).toFixed(1)} m`
                  : 'clear'}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <h3>Last noise</h3>
      <p className={noise ? undefined : 'empty'}>
        {noise
          ? `${noise.source || 'Something'} at ${pointText(noise.position)}, ${seconds(frame.tick - noise.tick)} ago`
          : 'None.'}
      </p>
    </>
  );
}

export function QueryScores({ query, frame, stage }: ViewProps & { query: Query | null | undefined }): ReactNode {
  if (!query) return <p className="empty">It has run no query.</p>;
  const tests = [...query.tests.entries()];
  return (
    <>
      <p>
        <b>{query.name}</b>
        {query.option > 0 && `, option ${query.option + 1}`}, {((frame.tick - query.tick) / stage.tick_rate).toFixed(1)}{' '}
        s ago: {query.point_count} points, {query.dropped_count} dropped.
        <span className="dim"> A point that can no longer win is spared its remaining tests.</span>
      </p>
      <table className="sheet numbers">
        <thead>
          <tr>
            <th>Point</th>
            <th>Score</th>
            {tests.map(([test, { title }]) => (
              <th key={test}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...query.points.slice(0, mostPoints).entries()].map(([place, point]) => (
            <tr key={place} className={point.is_picked ? 'picked' : point.dropped_by >= 0 ? 'dim' : undefined}>
              <th>{pointText(point.position)}</th>
              <td>{point.dropped_by < 0 && point.score.toFixed(2)}</td>
              {tests.map(([test, { weight }]) => (
                <td key={test} className={point.dropped_by === test ? 'failed' : undefined}>
                  {brief(String(point.values[test] ?? ''))}
                  {point.dropped_by === test && ' ✗'}
                  {weight !== 0 && point.dropped_by < 0 && point.values[test] !== null && (
                    <small> ({point.parts[test]?.toFixed(2)})</small>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

function Fold({ group }: { group: RowGroup }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (group.children.length === 0)
    return (
      <p>
        <span className="dim">{group.name}</span> {group.value}
      </p>
    );
  return (
    <details onToggle={(event) => event.target === event.currentTarget && setOpen(event.currentTarget.open)}>
      <summary>{group.name}</summary>
      {isOpen && <Folds groups={group.children} />}
    </details>
  );
}

function Folds({ groups }: { groups: RowGroup[] }): ReactNode {
  // Names can repeat, and groups come and go.
  const keyOf = (place: number): string =>
    `${groups[place]?.name} ${groups.slice(0, place).filter(({ name }) => name === groups[place]?.name).length}`;
  return (
    <div className="folds">
      {groups.map((group, place) => (
        <Fold key={keyOf(place)} group={group} />
      ))}
    </div>
  );
}

export function AllState({ mind }: { mind: Mind }): ReactNode {
  return (
    <>
      {!mind.everything && <p className="empty">Of the past, only the states of running nodes are kept.</p>}
      <Folds groups={nest(mind.everything ?? mind.states)} />
    </>
  );
}
