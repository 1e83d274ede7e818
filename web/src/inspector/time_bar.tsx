// Pause, step, speed and the timeline.
import type { ReactNode } from 'react';
import { Clock } from '../ui/calendar.tsx';
import type { ViewProps } from '../ui/parts.tsx';
import { edit, inspect, openMenu, resume } from '../ui/shortcuts.ts';
import { titleOf } from './wording.ts';
import './time_bar.css';

const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const icons = {
  Back: 'M3 3h2v10H3zM13 3v10L6 8z',
  Step: 'M11 3h2v10h-2zM3 3v10l7-5z',
  Run: 'M4 2v12l10-6z',
  Pause: 'M3 2h4v12H3zM9 2h4v12H9z',
};

function IconButton({
  name,
  keyName,
  onClick,
}: {
  name: keyof typeof icons;
  keyName: string;
  onClick: () => void;
}): ReactNode {
  return (
    <button type="button" aria-label={name} title={`${name} (${keyName})`} onClick={onClick}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={icons[name]} />
      </svg>
    </button>
  );
}

function clockText(seconds: number): string {
  const hundredths = Math.round(100 * seconds);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, '0')}`;
}

export function TimeBar({ theatre, session, stage, frame }: ViewProps): ReactNode {
  const { transport } = session;
  const { halt } = transport;
  const tree = session.trees.get(session.mind?.tree ?? '');
  const isInspecting = session.view === 'inspect' && !session.isEditing;
  return (
    <footer className="time-bar">
      {halt && (
        <div className="halt" role="status">
          Breakpoint: {halt.agent}
          {tree && halt.agent === session.selected && ` reached ${titleOf(tree, halt.node)}`}
        </div>
      )}
      <button type="button" title="Esc" onClick={() => openMenu(theatre)}>
        Menu
      </button>
      <IconButton name="Back" keyName="," onClick={() => transport.step(-1)} />
      <IconButton name={transport.isPaused ? 'Run' : 'Pause'} keyName="Space" onClick={() => transport.toggle()} />
      <IconButton name="Step" keyName="." onClick={() => transport.step(1)} />
      <select
        aria-label="Speed"
        value={speeds.find((speed) => Math.abs(speed - transport.speed) < 0.01)}
        onChange={(event) => {
          transport.setSpeed(Number(event.target.value));
          event.target.blur();
        }}
      >
        {speeds.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <input
        type="range"
        aria-label="Timeline"
        min={frame.range[0]}
        max={frame.range[1] - 1}
        value={transport.position}
        onChange={(event) => transport.seek(event.target.valueAsNumber)}
      />
      {stage.has_calendar && <Clock date={frame.date} />}
      <output aria-label="Time" aria-live="off">
        {clockText(frame.tick / stage.tick_rate)} <small>tick {frame.tick}</small>
      </output>
      {stage.is_recording ? (
        <span className="mode">Recording</span>
      ) : (
        <button
          type="button"
          className={transport.isLive ? 'mode live' : 'mode'}
          title="Go to the present, and run"
          onClick={() => transport.goLive()}
        >
          Live
        </button>
      )}
      {session.hasWorkbench && !session.isEditing && (
        <button type="button" title="B" onClick={() => edit(theatre)}>
          Edit
        </button>
      )}
      <button type="button" title="I" onClick={() => (isInspecting ? resume : inspect)(theatre)}>
        {isInspecting ? (session.canPlay ? 'Play' : 'Watch') : 'Inspect'}
      </button>
    </footer>
  );
}
