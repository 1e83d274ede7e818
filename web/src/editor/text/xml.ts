// XML with the range of every element and attribute. Like the compiler, it lets `<` and `&` stand in a value.
import { lineOf, type Range } from './splice.ts';

export interface Attribute extends Range {
  name: string;
  value: string;
  /** Between its quotes. */
  inner: Range;
}

export interface Element extends Range {
  tag: string;
  attributes: Attribute[];
  children: Element[];
  parent: Element | null;
  /** Its place under each of its ancestors, as `/0/2`; empty for the root. */
  path: string;
  /** Between its tags; null if it closes itself. */
  inner: Range | null;
  /** The comments on the lines just above it. */
  comments: Range[];
}

export type Parsed = { root: Element; problem?: undefined } | { root: null; problem: string };

const mostDepth = 1002;
const entities: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
const skipped = [
  ['<!--', '-->'],
  ['<![CDATA[', ']]>'],
  ['<?', '?>'],
  ['<!', '>'],
] as const;

export function decode(raw: string): string {
  return raw.replace(/&(?:(lt|gt|amp|quot|apos)|#(x[\da-fA-F]+|\d+));/g, (all, name, digits) => {
    const code = Number(`0${digits}`);
    return name ? (entities[name] ?? all) : code <= 0x10ffff ? String.fromCodePoint(code) : all;
  });
}

class Scanner {
  private at = 0;
  private root: Element | null = null;
  private open: Element | null = null;
  private depth = 0;
  private comments: Range[] = [];

  constructor(private readonly text: string) {}

  run(): Element {
    for (let next = this.text.indexOf('<'); next >= 0; next = this.text.indexOf('<', this.at)) {
      if (!/^[ \t]*\n?[ \t]*$/.test(this.text.slice(this.at, next))) this.comments = [];
      this.at = next;
      if (this.skip()) continue;
      if (this.text[next + 1] === '/') this.close();
      else this.begin();
      this.comments = [];
    }
    if (this.open) this.fail(`<${this.open.tag}> is never closed`, this.open.start);
    return this.root ?? this.fail('there is no element');
  }

  private fail(cause: string, at = this.at): never {
    throw new SyntaxError(`Line ${lineOf(this.text, at)}: ${cause}`);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private skip(): boolean {
    const { text, at } = this;
    const [opening, closing] = skipped.find(([first]) => text.startsWith(first, at)) ?? [];
    if (!opening || !closing) return false;
    const end = text.indexOf(closing, at + opening.length);
    if (end < 0) this.fail(`${opening} never ends`);
    this.at = end + closing.length;
    const hasOwnLine = text.slice(text.lastIndexOf('\n', at) + 1, at).trim() === '';
    this.comments = opening === '<!--' && hasOwnLine ? [...this.comments, { start: at, end: this.at }] : [];
    return true;
  }

  private begin(): void {
    const { at: start, open: parent, comments } = this;
    const tag = this.take(/<([^\s<>/="']+)/y)?.[1] ?? this.fail("a '<' starts no tag");
    if (!parent && this.root) this.fail('a file has only one root element');
    const attributes = this.attributes();
    const closesItself = (this.take(/\s*(\/?)>/y) ?? this.fail(`<${tag}> is malformed`))[1] === '/';
    const element: Element = {
      tag,
      attributes,
      children: [],
      parent,
      path: parent ? `${parent.path}/${parent.children.length}` : '',
      start,
      end: this.at,
      inner: closesItself ? null : { start: this.at, end: this.at },
      comments,
    };
    parent?.children.push(element);
    this.root ??= element;
    if (closesItself) return;
    this.open = element;
    if (++this.depth > mostDepth) this.fail('it is nested too deeply');
  }

  private attributes(): Attribute[] {
    const all: Attribute[] = [];
    for (;;) {
      const match = this.take(/(\s+)([^\s<>/="']+)\s*=\s*("[^"]*"|'[^']*')/y);
      if (!match) return all;
      const [, gap = '', name = '', quoted = ''] = match;
      const inner = { start: this.at - quoted.length + 1, end: this.at - 1 };
      all.push({ name, value: decode(quoted.slice(1, -1)), start: match.index + gap.length, end: this.at, inner });
    }
  }

  private close(): void {
    const { at, open } = this;
    const tag = this.take(/<\/([^\s<>]+)\s*>/y)?.[1] ?? this.fail('a closing tag is malformed');
    if (!open?.inner || open.tag !== tag) this.fail(`</${tag}> does not close ${open ? `<${open.tag}>` : 'anything'}`);
    open.inner.end = at;
    open.end = this.at;
    this.open = open.parent;
    this.depth--;
  }
}

export function parseXml(text: string): Parsed {
  try {
    return { root: new Scanner(text).run() };
  } catch (problem) {
    if (problem instanceof SyntaxError) return { root: null, problem: problem.message };
    throw problem;
  }
}

export function attributeOf(element: Element | null | undefined, name: string): string {
  return element?.attributes.find((one) => one.name === name)?.value ?? '';
}

export function childrenOf(element: Element | null | undefined, tag: string): Element[] {
  return element?.children.filter((child) => child.tag === tag) ?? [];
}

/** Itself first, in the file's order. */
export function everyElement(element: Element): Element[] {
  return [element, ...element.children.flatMap(everyElement)];
}

export function elementAt(root: Element | null, path: string): Element | undefined {
  let element = root ?? undefined;
  for (const place of path.split('/').slice(1)) element = element?.children[Number(place)];
  return element;
}

export function contains(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The range of what stands between the tags of an element with no children, if that is plain text or one CDATA. */
export function contentOf(text: string, { inner, children }: Element): (Range & { isRaw: boolean }) | null {
  if (!inner || children.length > 0) return null;
  const all = text.slice(inner.start, inner.end);
  const [, lead = '', raw] = /^(\s*<!\[CDATA\[)((?:(?!\]\]>).)*)\]\]>\s*$/s.exec(all) ?? [];
  if (raw !== undefined)
    return { start: inner.start + lead.length, end: inner.start + lead.length + raw.length, isRaw: true };
  if (all.trim() === '' || all.includes('<')) return null;
  return { start: inner.start + all.search(/\S/), end: inner.start + all.trimEnd().length, isRaw: false };
}
