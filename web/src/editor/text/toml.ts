// TOML as values with their ranges, and the splices that change them.
import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import { endsLine, indentAt, insertion, lineEnd, type Range, removal, type Splice, startsLine } from './splice.ts';

export type Path = (string | number)[];

export interface Value extends Range {
  /** A `section` has a header, and `sections` are those of one `[[name]]`. An `implied` table has no text of its own. */
  form: 'top' | 'section' | 'sections' | 'implied' | 'inline' | 'array' | 'scalar';
  path: Path;
  /** By key, or in a list by place. */
  members: Map<string | number, Value>;
  /** A string's value; of anything else, its source. */
  text: string;
  /** With its key, if it has one. */
  pair: Range;
}

export type ParsedToml = { top: Value; problem?: undefined } | { top: null; problem: string };

function made(form: Value['form'], path: Path, [start, end]: [number, number], text = ''): Value {
  return { form, path, start, end, members: new Map(), text, pair: { start, end } };
}

/** Puts it at its path below `table`, and makes the tables between. */
function hang(table: Value, value: Value): void {
  let holder = table;
  for (let depth = table.path.length; depth < value.path.length - 1; depth++) {
    const key = value.path[depth] ?? '';
    const form = typeof value.path[depth + 1] === 'number' ? 'sections' : 'implied';
    const next = holder.members.get(key) ?? made(form, value.path.slice(0, depth + 1), [value.start, value.end]);
    holder.members.set(key, next);
    holder = next;
  }
  const key = value.path.at(-1) ?? '';
  for (const [name, member] of holder.members.get(key)?.members ?? []) value.members.set(name, member);
  holder.members.set(key, value);
}

function addPair(source: string, table: Value, pair: AST.TOMLKeyValue): void {
  const keys = pair.key.keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value));
  const value = convert(source, pair.value, [...table.path, ...keys]);
  value.pair = { start: pair.range[0], end: pair.range[1] };
  hang(table, value);
}

function convert(source: string, node: AST.TOMLContentNode, path: Path): Value {
  const written = source.slice(...node.range);
  if (node.type === 'TOMLValue') return made('scalar', path, node.range, node.kind === 'string' ? node.value : written);
  const value = made(node.type === 'TOMLArray' ? 'array' : 'inline', path, node.range, written);
  if (node.type === 'TOMLInlineTable') for (const pair of node.body) addPair(source, value, pair);
  else for (const [i, item] of node.elements.entries()) value.members.set(i, convert(source, item, [...path, i]));
  return value;
}

export function parseToml(source: string): ParsedToml {
  try {
    const top = made('top', [], [0, 0]);
    for (const node of parseTOML(source, { tomlVersion: '1.0' }).body[0].body) {
      if (node.type === 'TOMLKeyValue') {
        addPair(source, top, node);
        top.end = node.range[1];
        continue;
      }
      const section = made('section', node.resolvedKey, node.range);
      hang(top, section);
      for (const pair of node.body) addPair(source, section, pair);
    }
    return { top };
  } catch (problem) {
    if (problem instanceof ParseError) return { top: null, problem: `Line ${problem.lineNumber}: ${problem.message}` };
    throw problem;
  }
}

export function valueAt(top: Value | null | undefined, path: Path): Value | undefined {
  return path.reduce<Value | undefined>((value, key) => value?.members.get(key), top ?? undefined);
}

export function itemsOf(table: Value | null | undefined, key: string): Value[] {
  return [...(table?.members.get(key)?.members.values() ?? [])];
}

export function textOf(table: Value | undefined, key: string): string {
  return table?.members.get(key)?.text ?? '';
}

/** The end of it and of all the sections below it. */
export function lastEndOf(value: Value): number {
  return Math.max(value.end, ...[...value.members.values()].map(lastEndOf));
}

export function quoted(text: string): string {
  return JSON.stringify(text);
}

/** What was typed for a number or a truth value is quoted if it is neither, so that the file still parses. */
export function literalOf(typed: string, isText: boolean): string {
  const isBare = /^(true|false|[-+]?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)$/;
  const tidy = typed
    .trim()
    .replace(/^([-+]?)\.(?=\d)/, '$10.')
    .replace(/(\d)\.$/, '$1');
  return !isText && isBare.test(tidy) ? tidy : quoted(typed);
}

/** One of a list or of an inline table, with one of the commas beside it. */
function removeListed(text: string, list: Value, { pair }: Value): Splice {
  const pairs = [...list.members.values()].map((member) => member.pair);
  const [next, previous] = [pairs[pairs.indexOf(pair) + 1], pairs[pairs.indexOf(pair) - 1]];
  const tail = /^[ \t]*,?[ \t]*(#.*)?/.exec(text.slice(pair.end, lineEnd(text, pair.end)))?.[0] ?? '';
  const end = pair.end + tail.length;
  if (startsLine(text, pair.start) && endsLine(text, end)) return removal(text, { start: pair.start, end });
  if (next) return { start: pair.start, end: tail.includes(',') ? end : next.start, text: '' };
  if (previous && !text.slice(previous.end, pair.start).includes('\n'))
    return { start: previous.end, end: pair.end, text: '' };
  return { start: pair.start, end, text: '' };
}

export function remove(text: string, top: Value, path: Path): Splice[] {
  const [holder, value] = [valueAt(top, path.slice(0, -1)), valueAt(top, path)];
  if (!holder || !value) return [];
  if (holder.form === 'inline' || holder.form === 'array') return [removeListed(text, holder, value)];
  const gone = removal(text, { start: value.pair.start, end: lineEnd(text, lastEndOf(value)) });
  const hasGap = value.form === 'section' && text.slice(0, gone.start).endsWith('\n\n');
  return [{ ...gone, start: gone.start - Number(hasGap) }];
}

function addToTable(text: string, top: Value, path: Path, line: string): Splice {
  const table = valueAt(top, path);
  const last = [...(table?.members.values() ?? [])].at(-1);
  if (table?.form === 'inline')
    return last ? insertion(last.pair.end, `, ${line}`) : { start: table.start, end: table.end, text: `{ ${line} }` };
  if (table?.form === 'top' && table.end === 0) return insertion(0, `${line}\n`);
  if (table?.form === 'top' || table?.form === 'section')
    return insertion(lineEnd(text, table.end), `\n${indentAt(text, table.start)}${line}`);
  const dotted = [...(table?.members.values() ?? [])].find(({ form }) => form === 'scalar');
  if (dotted) return addToTable(text, top, path.slice(0, -1), `${path.at(-1)}.${line}`);
  return addSection(text, `[${path.join('.')}]`, [line]);
}

/** `literal` is TOML; null takes the key away. */
export function setValue(text: string, top: Value, path: Path, literal: string | null): Splice[] {
  if (literal === null) return remove(text, top, path);
  const old = valueAt(top, path);
  if (!old) return [addToTable(text, top, path.slice(0, -1), `${path.at(-1)} = ${literal}`)];
  const keepsQuotes = text[old.start] === "'" && /^"[^'\\]*"$/.test(literal);
  return [{ start: old.start, end: old.end, text: keepsQuotes ? `'${literal.slice(1, -1)}'` : literal }];
}

/** After the line of `at`, or at the end. */
export function addSection(text: string, header: string, lines: string[], at = text.trimEnd().length): Splice {
  const end = lineEnd(text, at);
  const body = [header, ...lines].join('\n');
  return insertion(end, `${text.trim() === '' ? '' : '\n\n'}${body}${end === text.length ? '\n' : ''}`);
}

/** Adds a table to a list of them, in the form that the list has. */
export function addItem(text: string, top: Value, path: Path, pairs: string[]): Splice[] {
  const list = valueAt(top, path);
  const header = `[[${path.filter((key) => typeof key === 'string').join('.')}]]`;
  if (list?.form === 'sections') return [addSection(text, header, pairs, lastEndOf(list))];
  if (!list && path.length === 1) return [addSection(text, header, pairs)];
  const item = `{ ${pairs.join(', ')} }`;
  const last = [...(list?.members.values() ?? [])].at(-1);
  if (list?.form !== 'array') return setValue(text, top, path, `[${item}]`);
  if (!last) return [insertion(list.start + 1, item)];
  const end = lineEnd(text, last.end);
  if (!startsLine(text, last.start) || list.end <= end) return [insertion(last.end, `, ${item}`)];
  const line = `\n${indentAt(text, last.start)}${item}`;
  const hasComma = /^\s*,/.test(text.slice(last.end));
  return hasComma ? [insertion(end, `${line},`)] : [insertion(last.end, ','), insertion(end, line)];
}
