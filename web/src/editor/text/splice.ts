// Every edit replaces a range of a text, so whatever lies outside it stays as it was written.

export interface Range {
  start: number;
  end: number;
}

export interface Splice extends Range {
  text: string;
  /** An offset in `text`, whose place afterwards is wanted. */
  mark?: number;
}

export interface Edited {
  text: string;
  mark?: number;
}

/** The ranges are all of the old text, and must not overlap. */
export function apply(text: string, splices: Splice[]): Edited {
  const edited: Edited = { text: '' };
  let copied = 0;
  for (const splice of [...splices].sort((a, b) => a.start - b.start || a.end - b.end)) {
    edited.text += text.slice(copied, Math.max(splice.start, copied));
    if (splice.mark !== undefined) edited.mark = edited.text.length + splice.mark;
    edited.text += splice.text;
    copied = Math.max(splice.end, copied);
  }
  edited.text += text.slice(copied);
  return edited;
}

export function insertion(at: number, before: string, marked = '', after = ''): Splice {
  return { start: at, end: at, text: before + marked + after, mark: marked ? before.length : undefined };
}

export function lineStart(text: string, at: number): number {
  return at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
}

export function lineEnd(text: string, at: number): number {
  const end = text.indexOf('\n', at);
  return end < 0 ? text.length : end;
}

/** From 1. */
export function lineOf(text: string, at: number): number {
  return text.slice(0, at).split('\n').length;
}

export function indentAt(text: string, at: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? '';
}

export function startsLine(text: string, at: number): boolean {
  return text.slice(lineStart(text, at), at).trim() === '';
}

export function endsLine(text: string, at: number): boolean {
  return text.slice(at, lineEnd(text, at)).trim() === '';
}

/** Takes its lines too, if it has them to itself. */
export function removal(text: string, { start, end }: Range): Splice {
  if (startsLine(text, start) && endsLine(text, end))
    return { start: lineStart(text, start), end: Math.min(lineEnd(text, end) + 1, text.length), text: '' };
  if (startsLine(text, start)) return { start, end: end + text.slice(end).search(/\S/), text: '' };
  return { start: text.slice(0, start).trimEnd().length, end, text: '' };
}
