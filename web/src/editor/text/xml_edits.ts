// The splices that change attributes, and add, move and remove elements in the manner of their neighbours.
import { endsLine, indentAt, insertion, lineEnd, type Range, removal, type Splice, startsLine } from './splice.ts';
import { contains, contentOf, type Element } from './xml.ts';

/** `around` makes the new element the parent of the old. */
export type Where = 'before' | 'after' | 'inside' | 'around';

function encode(value: string, quote = ''): string {
  const text = value.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return quote ? text.replaceAll(quote, quote === '"' ? '&quot;' : '&apos;') : text;
}

export function isName(name: string): boolean {
  return /^[A-Za-z_][\w.:-]*$/.test(name);
}

export function markup(tag: string, attributes: Record<string, string> = {}): string {
  const pairs = Object.entries(attributes).map(([name, value]) => ` ${name}="${encode(value, '"')}"`);
  return `<${tag}${pairs.join('')}/>`;
}

/** Null takes the attribute away. */
export function setAttribute(text: string, element: Element, name: string, value: string | null): Splice[] {
  const old = element.attributes.find((one) => one.name === name);
  if (value === null) return old ? [removal(text, old)] : [];
  if (old) return old.value === value ? [] : [{ ...old.inner, text: encode(value, text[old.inner.end]) }];
  const last = element.attributes.at(-1);
  const quote = last ? text[last.inner.end] : '"';
  const pair = ` ${name}=${quote}${encode(value, quote)}${quote}`;
  return [insertion(last?.end ?? element.start + 1 + element.tag.length, pair)];
}

export function setContent(text: string, element: Element, value: string): Splice[] {
  const content = contentOf(text, element);
  if (!content) return [];
  const written = content.isRaw ? value.replaceAll(']]>', ']]]]><![CDATA[>') : encode(value);
  return [{ start: content.start, end: content.end, text: written }];
}

function indented(snippet: string, indent: string): string {
  return snippet.replace(/\n(?=.)/g, `\n${indent}`);
}

/** What one level adds in this file. */
function stepOf(text: string): string {
  return /^([ \t]+)</m.exec(text)?.[1] ?? '  ';
}

/** With the comments above it, and one that follows on its line. */
export function extentOf(text: string, element: Element): Range {
  const rest = text.slice(element.end, lineEnd(text, element.end));
  const hasRemark = startsLine(text, element.start) && /^\s*<!--((?!-->).)*-->\s*$/.test(rest);
  return {
    start: element.comments[0]?.start ?? element.start,
    end: element.end + (hasRemark ? rest.trimEnd().length : 0),
  };
}

/** Its text, as it would stand at the margin. */
export function snippetOf(text: string, element: Element): string {
  const { start, end } = extentOf(text, element);
  return text.slice(start, end).replaceAll(`\n${indentAt(text, element.start)}`, '\n');
}

function insertInside(text: string, parent: Element, snippet: string): Splice {
  const indent = indentAt(text, parent.start);
  const step = stepOf(text);
  const body = indented(snippet, indent + step);
  if (parent.inner && startsLine(text, parent.inner.end)) return insertion(parent.inner.end, step, body, `\n${indent}`);
  const isBlock = startsLine(text, parent.start);
  const [before, after] = isBlock ? [`\n${indent}${step}`, `\n${indent}`] : ['', ''];
  if (parent.inner) return insertion(parent.inner.end, before, body, after);
  const start = text.slice(0, parent.end - 2).trimEnd().length;
  return { ...insertion(start, `>${before}`, body, `${after}</${parent.tag}>`), end: parent.end };
}

function wrap(text: string, element: Element, snippet: string): Splice {
  const { start, end } = element;
  const indent = indentAt(text, start);
  const deeper = `\n${indent}${stepOf(text)}`;
  const old = text.slice(start, end);
  const body = startsLine(text, start) ? `${deeper}${indented(old, stepOf(text))}\n${indent}` : old;
  return { start, end, text: `${snippet.slice(0, -2)}>${body}</${/[^\s</]+/.exec(snippet)?.[0]}>`, mark: 0 };
}

/** Its mark is where the snippet begins. For `around`, that is one element which closes itself. */
export function insert(text: string, target: Element, where: Where, snippet: string): Splice {
  if (where === 'around') return wrap(text, target, snippet);
  if (where === 'inside') {
    const last = target.children.at(-1);
    return last ? insert(text, last, 'after', snippet) : insertInside(text, target, snippet);
  }
  const { start, end } = extentOf(text, target);
  const indent = indentAt(text, target.start);
  const body = indented(snippet, indent);
  if (where === 'before') return insertion(start, '', body, startsLine(text, start) ? `\n${indent}` : '');
  return insertion(end, endsLine(text, end) || startsLine(text, start) ? `\n${indent}` : '', body);
}

/** Its comments go with it. */
export function move(text: string, element: Element, target: Element, where: Where): Splice[] {
  const isThere = where === 'inside' && target.children.at(-1) === element;
  if (isThere || where === 'around' || contains(element, target)) return [];
  return [removal(text, extentOf(text, element)), insert(text, target, where, snippetOf(text, element))];
}
