// What is wrong with the shown file: its mistakes, and a disk that has changed under it.
import { type ReactNode, useState } from 'react';
import type { Diagnostic } from '../link/answers.ts';
import type { Draft } from './draft.ts';

export function Mistakes({ draft, onVisit }: { draft: Draft; onVisit: (diagnostic: Diagnostic) => void }): ReactNode {
  const all = new Map(draft.checked.diagnostics.map((one) => [`${one.file}:${one.line} ${one.cause}`, one]));
  return (
    <section className="mistakes" aria-label="Mistakes">
      {[...all].map(([key, one]) => (
        <button key={key} type="button" className={`cause ${one.severity}`} onClick={() => onVisit(one)}>
          <span className="dim">{one.line > 0 ? `${one.file}:${one.line}` : one.file}</span> {one.cause}
        </button>
      ))}
      {all.size === 0 && <p className="dim">{draft.checked.text === draft.text ? 'No mistakes' : 'Checking…'}</p>}
    </section>
  );
}

function showFirstMark(text: HTMLElement | null): void {
  const mark = text?.querySelector('mark');
  if (text && mark) text.scrollTop = mark.offsetTop - text.offsetTop - text.clientHeight / 3;
}

/** Lights the lines that `other` lacks. */
function Version({ title, text, other }: { title: string; text: string; other: string }): ReactNode {
  const shared = new Set(other.split('\n'));
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <pre ref={showFirstMark}>
        {[...text.split('\n').entries()].map(([place, line]) =>
          shared.has(line) ? `${line}\n` : <mark key={place}>{`${line}\n`}</mark>,
        )}
      </pre>
    </section>
  );
}

export function Conflict({ draft }: { draft: Draft }): ReactNode {
  const [isComparing, setComparing] = useState(false);
  const { theirs, refusal, name, text } = draft;
  if (!theirs && !refusal) return null;
  return (
    <div className="conflict" role="alert">
      <div className="line">
        <p className="gap">
          {theirs
            ? `${name} has changed on disk. Your text is kept here, and is not saved.`
            : `${name} is not saved: ${refusal}`}
        </p>
        {theirs && (
          <>
            <button type="button" aria-pressed={isComparing} onClick={() => setComparing(!isComparing)}>
              Show both
            </button>
            <button type="button" title="Undo brings yours back" onClick={() => draft.takeTheirs()}>
              Take theirs
            </button>
          </>
        )}
        <button type="button" title={theirs ? 'The next save replaces theirs' : ''} onClick={() => draft.keepMine()}>
          {theirs ? 'Keep mine' : 'Dismiss'}
        </button>
      </div>
      {theirs && isComparing && (
        <div className="versions">
          <Version title="On disk" text={theirs.text} other={text} />
          <Version title="Yours" text={text} other={theirs.text} />
        </div>
      )}
    </div>
  );
}
