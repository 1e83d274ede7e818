// The selected one's moments, the newest first. A click on a time goes there.
import { memo, type ReactNode, useState } from 'react';
import type { Moment } from '../link/protocol.ts';
import type { Session } from '../link/session.ts';
import { Check, type ViewProps } from '../ui/parts.tsx';
import { type Story, tell } from './story.ts';

const mostEntries = 60;
const stories = new WeakMap<Moment, Story>();

function storyOf(session: Session, moment: Moment): Story {
  const story = stories.get(moment) ?? tell(moment, session.trees.get(moment.tree), session.selected);
  stories.set(moment, story);
  return story;
}

const Entry = memo(function Entry({
  session,
  moment,
  times,
  tickRate,
}: {
  session: Session;
  moment: Moment;
  times: number;
  tickRate: number;
}): ReactNode {
  const { outcome, lines, isTurn } = storyOf(session, moment);
  return (
    <li className={isTurn ? 'turn' : undefined}>
      <button type="button" title={`Go to tick ${moment.tick}`} onClick={() => session.transport.seek(moment.frame)}>
        {(moment.tick / tickRate).toFixed(2)} s
      </button>
      <div>
        {lines.map(({ kind, text, place }, i) => (
          <p key={i} className={kind}>
            {text} {place && <small>{place}</small>}
          </p>
        ))}
        {outcome && <p className="outcome">{outcome}</p>}
      </div>
      {times > 1 && <small title="Times in a row">×{times}</small>}
    </li>
  );
});

export function History({ session, stage, frame }: ViewProps): ReactNode {
  const [showsAll, setShowsAll] = useState(true);
  const isShown = (moment: Moment): boolean => {
    const story = storyOf(session, moment);
    return (
      moment.frame <= frame.index && (story.isTurn || (showsAll && (story.lines.length > 0 || story.outcome !== '')))
    );
  };
  const entries: { moment: Moment; text: string; times: number }[] = [];
  for (const moment of session.history.filter(isShown).reverse()) {
    const { outcome, lines } = storyOf(session, moment);
    const text = outcome + lines.map((line) => line.text).join();
    const later = entries.at(-1);
    if (later?.text === text) later.times++;
    else if (entries.push({ moment, text, times: 1 }) === mostEntries) break;
  }
  return (
    <>
      <Check label="Only changes of course" isOn={!showsAll} onChange={(isOn) => setShowsAll(!isOn)} />
      {entries.length === 0 && <p className="empty">Nothing has happened to it lately.</p>}
      <ol className="history" aria-label="History">
        {entries.map(({ moment, times }) => (
          <Entry key={moment.frame} session={session} moment={moment} times={times} tickRate={stage.tick_rate} />
        ))}
      </ol>
    </>
  );
}
