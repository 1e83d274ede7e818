// The panel about the world: who is in it, the overlays, the breakpoints and the time that a tick takes.
import { type ReactNode, useRef, useState } from 'react';
import { Pose } from '../link/poses.ts';
import { type Overlay, overlayNames } from '../link/session.ts';
import { areaColours } from '../scene/palette.ts';
import { Bar, Check, Dot, type ViewProps } from '../ui/parts.tsx';
import { Troubles, WorldMap } from './everyone.tsx';
import { Subject } from './subject.tsx';
import { brief } from './wording.ts';
import './inspector.css';
import './living.css';

const mostListed = 100;
const byName = new Intl.Collator('en', { numeric: true }).compare;

const overlayTexts: Record<Overlay, [label: string, hint: string]> = {
  navmesh: ['Navmesh', 'The ground that can be walked'],
  areas: ['Areas', 'Ground with its own cost, and triggers'],
  links: ['Links', 'Purple: both ways. Orange: one way, to the ring. Red: closed'],
  paths: ['Paths', 'The way that it still has to go'],
  avoidance: ['Avoidance', 'White: towards its waypoint. Green: the velocity that it took. A red ring: hindered'],
  sight: ['Sight', 'Its cone, and the rays of its last look: green if clear, red up to what blocked them'],
  noises: ['Noises', 'Each with its range'],
  sectors: ['Sectors', 'Sound floods through the green ones, and stops at the red'],
  memory: ['Last known', 'Where it believes those are whom it cannot see'],
  query: ['Query scores', 'The points of its last query, from purple to yellow; crosses were dropped'],
  objects: ['Objects', 'Smart objects and areas. Their places are green if free, and orange if taken'],
};

function Roster({ session, frame }: ViewProps): ReactNode {
  const [filter, setFilter] = useState('');
  const pose = new Pose();
  const wanted = filter.toLowerCase();
  const rows: { name: string; team?: string; state: string }[] = [];
  let count = 0;
  for (const [slot, { name, team }] of frame.cast.entries()) {
    const state = wanted || count < mostListed ? (frame.states[pose.read(frame, slot).state] ?? '') : '';
    const fits = !wanted || `${name} ${team} ${state}`.toLowerCase().includes(wanted);
    if (fits && count++ < mostListed) rows.push({ name, team, state });
  }
  // The dead keep their places, so that the list holds still.
  const absent = frame.standing.ranks.filter(
    ({ name }) => !frame.slots.has(name) && name.toLowerCase().includes(wanted),
  );
  rows.push(...absent.map(({ name, team }) => ({ name, team, state: 'gone' })));
  rows.sort((a, b) => byName(a.name, b.name));
  rows.unshift(
    ...frame.flows.filter((name) => name.toLowerCase().includes(wanted)).map((name) => ({ name, state: 'flow graph' })),
  );
  const objects = frame.fixtures.filter(({ name, kind }) => wanted && `${name} ${kind}`.toLowerCase().includes(wanted));
  rows.push(...objects.slice(0, mostListed).map(({ name, kind }) => ({ name, state: kind })));
  if (filter && frame.left_out > 0 && rows.length === 0) rows.push({ name: filter, state: 'look for it far away' });
  return (
    <>
      <input
        type="search"
        aria-label="Find"
        placeholder={`Find among ${frame.cast.length.toLocaleString('en')} ${frame.left_out > 0 ? 'nearby' : 'alive'}`}
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
      />
      <div className="roster">
        {rows.map(({ name, team, state }) => (
          <button
            key={name}
            type="button"
            aria-label={name}
            aria-pressed={name === session.selected}
            onClick={() => session.set({ selected: name, isFollowing: true })}
          >
            <span>
              {team !== undefined && <Dot team={team} />}
              {name}
            </span>
            <small>{state}</small>
          </button>
        ))}
        {count > mostListed && (
          <p className="empty">And {(count - mostListed).toLocaleString('en')} more. Find by name, team or state.</p>
        )}
      </div>
    </>
  );
}

function Overlays({ session, stage }: ViewProps): ReactNode {
  const { overlays } = session;
  const toggle = (name: Overlay) => (isOn: boolean) =>
    session.set({ overlays: new Set(overlayNames.filter((one) => (one === name ? isOn : overlays.has(one)))) });
  const areas = overlays.has('areas') ? (session.navmesh?.areas ?? []) : [];
  const colours = areaColours(areas);
  return (
    <details open>
      <summary>Overlays</summary>
      <div className="checks">
        {overlayNames.map((name) => (
          <Check
            key={name}
            label={overlayTexts[name][0]}
            hint={overlayTexts[name][1]}
            isOn={overlays.has(name)}
            onChange={toggle(name)}
          />
        ))}
        <Check
          label="Everyone"
          hint="For all near the camera, not only the selected"
          isOn={session.showsEveryone}
          onChange={(showsEveryone) => session.set({ showsEveryone })}
        />
      </div>
      {[...areas.entries()].slice(1).map(([index, area]) => (
        <p key={area.name} className="legend">
          <i className="dot" style={{ background: colours[index] }} />
          {area.name} <small>{area.closed ? 'closed by default' : `cost ${brief(String(area.cost))}`}</small>
        </p>
      ))}
      <div className="checks apart">
        <Check
          label="Follow"
          hint="The camera follows the selected one (F)"
          isOn={session.isFollowing}
          onChange={(isFollowing) => session.set({ isFollowing })}
        />
        <Check
          label="Cut away"
          hint="Hides roofs and upper floors"
          isOn={session.isCutAway}
          onChange={(isCutAway) => session.set({ isCutAway })}
        />
        {session.canPlay && stage.game !== '' && (
          <Check
            label="Bot plays"
            hint="The player's bot takes your place while you inspect"
            isOn={session.hasAutopilot}
            onChange={(hasAutopilot) => session.set({ hasAutopilot })}
          />
        )}
      </div>
    </details>
  );
}

function Breakpoints({ session }: ViewProps): ReactNode {
  if (session.breakpoints.length === 0) return null;
  return (
    <details open>
      <summary>Breakpoints</summary>
      {session.breakpoints.map((breakpoint) => (
        <p key={` ${breakpoint.node} ${breakpoint.agent}`} className="legend">
          <span>
            {breakpoint.title} <small>{breakpoint.agent || 'anybody'}</small>
          </span>
          <button
            type="button"
            className="plain"
            aria-label="Remove"
            onClick={() => session.setBreakpoints(session.breakpoints.filter((one) => one !== breakpoint))}
          >
            ×
          </button>
        </p>
      ))}
    </details>
  );
}

function Phases({ session, stage, frame }: ViewProps): ReactNode {
  // While time runs they are smoothed, or nobody could read them.
  const smoothed = useRef({ index: -1, times: frame.phase_times }).current;
  if (smoothed.index !== frame.index) {
    const share = session.transport.isPaused ? 1 : 0.05;
    smoothed.times = frame.phase_times.map((time, i) => share * time + (1 - share) * (smoothed.times[i] ?? 0));
    smoothed.index = frame.index;
  }
  const total = smoothed.times.reduce((sum, time) => sum + time, 0);
  const text = (seconds: number): string =>
    total < 0.001 ? `${(1e6 * seconds).toFixed(0)} µs` : `${(1e3 * seconds).toFixed(2)} ms`;
  return (
    <details open>
      <summary>A tick takes {text(total)}</summary>
      <div className="phases">
        {stage.phases.map((name, i) => (
          <p key={name}>
            <span>{name}</span>
            <Bar share={(smoothed.times[i] ?? 0) / (total || 1)} />
            <small>{text(smoothed.times[i] ?? 0)}</small>
          </p>
        ))}
      </div>
    </details>
  );
}

export function Inspector(props: ViewProps): ReactNode {
  return (
    <>
      <aside className="panel world" aria-label="World">
        <Roster {...props} />
        {props.frame.census.width > 0 && <WorldMap {...props} />}
        {(props.stage.has_calendar || props.frame.census.trouble_count > 0) && <Troubles {...props} />}
        <Overlays {...props} />
        <Breakpoints {...props} />
        <Phases {...props} />
      </aside>
      {props.session.selected ? (
        <Subject {...props} />
      ) : (
        <aside className="panel subject unchosen">
          <h2>Click an agent</h2>
          <p>to see its behaviour, what it senses, and why it did what it did.</p>
          <p className="dim">
            Drag to turn, drag with the right button to pan, and scroll to zoom. <kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd>{' '}
            <kbd>D</kbd> fly.
          </p>
          <p className="dim">
            <kbd>Space</kbd> pauses. <kbd>,</kbd> and <kbd>.</kbd> go a tick back and on.
          </p>
        </aside>
      )}
    </>
  );
}
