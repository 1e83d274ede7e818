// Any file as plain text, with its mistakes marked beside their lines.
import { type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import type { Draft } from '../draft.ts';
import { lineOf } from '../text/splice.ts';

const linePixels = 18;

/** Where the part of `text` ends that differs from `old`. */
function endOfChange(old: string, text: string): number {
  let [head, tail] = [0, 0];
  while (head < text.length && old[head] === text[head]) head++;
  while (head + tail < Math.min(old.length, text.length) && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return text.length - tail;
}

export function TextForm({ draft, wanted }: { draft: Draft; wanted: { line: number } | null }): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const gutter = useRef<HTMLDivElement>(null);
  const { text } = draft;
  const typed = useRef(text);
  // After an undo the caret would be at the end.
  useLayoutEffect(() => {
    const caret = endOfChange(typed.current, text);
    if (typed.current !== text) area.current?.setSelectionRange(caret, caret);
    typed.current = text;
  }, [text]);
  useEffect(() => {
    const line = wanted?.line ?? lineOf(draft.text, draft.selection?.start ?? 0);
    const start = draft.text.split('\n', line - 1).reduce((sum, one) => sum + one.length + 1, 0);
    area.current?.setSelectionRange(start, start);
    if (wanted) area.current?.focus();
    area.current?.scrollTo(0, (line - 5) * linePixels);
  }, [draft, wanted]);
  return (
    <div className="text-form" style={{ lineHeight: `${linePixels}px` }}>
      <div ref={gutter} aria-hidden="true">
        <pre>{Array.from(text.split('\n'), (_, line) => line + 1).join('\n')}</pre>
        {[...new Map(draft.checked.diagnostics.map((one) => [`${one.file} ${one.line}`, one]))].map(
          ([key, { file, line, severity, cause }]) =>
            file === draft.name &&
            line > 0 && <i key={key} className={severity} title={cause} style={{ top: (line - 1) * linePixels }} />,
        )}
      </div>
      <textarea
        ref={area}
        aria-label="Text"
        data-undoes="in place"
        spellCheck={false}
        wrap="off"
        value={text}
        onChange={({ target }) => {
          typed.current = target.value;
          draft.setText(target.value, `line ${lineOf(target.value, target.selectionStart)}`);
        }}
        onBlur={() => draft.endBurst()}
        onScroll={({ currentTarget }) => gutter.current?.scrollTo(0, currentTarget.scrollTop)}
      />
    </div>
  );
}
