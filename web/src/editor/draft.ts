// One file in the editor: its text, the texts to go back to, its mistakes, and how it stands to the disk.
import type { Answers, Diagnostic, FileEntry } from '../link/answers.ts';
import type { Questions } from '../link/questions.ts';
import { apply, type Splice } from './text/splice.ts';
import { type ParsedToml, parseToml, type Value } from './text/toml.ts';
import { type Element, elementAt, everyElement, type Parsed, parseXml } from './text/xml.ts';

const mostUndone = 500;
const checkMilliseconds = 200;

interface Step {
  text: string;
  selected: string | null;
}

export class Draft {
  text: string;
  /** The path of an element. */
  selected: string | null = null;
  /** Of a selected Wire that lists several ends, the two that were clicked. */
  strand: [from: string, to: string] | null = null;
  /** The place of the shown one among the file's trees or queries; null for the main one. */
  part: number | null = null;
  /** What the disk has now, if that changed under unsaved work. */
  theirs: Answers['read'] | null = null;
  /** Why the last save failed. */
  refusal = '';
  checked: { text: string; diagnostics: Diagnostic[] } = { text: '', diagnostics: [] };
  private past: Step[] = [];
  private future: Step[] = [];
  private burst: string | null = null;
  private parsed: { text: string; xml?: Parsed; toml?: ParsedToml } = { text: '' };
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isSaving = false;

  /** A new file has no version. */
  constructor(
    readonly name: string,
    readonly kind: FileEntry['kind'],
    public saved: Answers['read'],
    private readonly questions: Pick<Questions, 'ask'>,
    private readonly changed: () => void,
  ) {
    this.text = saved.text;
  }

  get isUnsaved(): boolean {
    return this.text !== this.saved.text || this.saved.version === '';
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  get xml(): Parsed {
    if (this.parsed.text !== this.text) this.parsed = { text: this.text };
    this.parsed.xml ??= parseXml(this.text);
    return this.parsed.xml;
  }

  get toml(): ParsedToml {
    if (this.parsed.text !== this.text) this.parsed = { text: this.text };
    this.parsed.toml ??= parseToml(this.text);
    return this.parsed.toml;
  }

  get selection(): Element | undefined {
    return this.selected === null ? undefined : elementAt(this.xml.root, this.selected);
  }

  select(path: string | null, strand: Draft['strand'] = null): void {
    this.selected = path;
    this.strand = strand;
    this.endBurst();
    this.changed();
  }

  show(part: number): void {
    this.part = part;
    this.select(null);
  }

  /** Changes with the same `burst`, such as the letters typed into one field, are undone together. */
  setText(text: string, burst: string | null = null): void {
    if (text === this.text) return;
    if (burst === null || burst !== this.burst)
      this.past = [...this.past.slice(-mostUndone), { text: this.text, selected: this.selected }];
    this.burst = burst;
    this.future = [];
    this.take(text);
  }

  endBurst(): void {
    this.burst = null;
  }

  /** Each edit of a burst starts from the text before the first, so a field that is emptied and filled stays put. */
  editXml(path: string, edit: (text: string, element: Element) => Splice[], burst: string | null = null): void {
    const base = this.baseOf(burst);
    const element = elementAt(parseXml(base).root, path);
    if (!element) return;
    const { text, mark } = apply(base, edit(base, element));
    this.setText(text, burst);
    const { root } = this.xml;
    if (mark !== undefined && root) this.select(everyElement(root).find(({ start }) => start >= mark)?.path ?? null);
  }

  editToml(edit: (text: string, top: Value) => Splice[], burst: string | null = null): void {
    const base = this.baseOf(burst);
    const { top } = parseToml(base);
    if (top) this.setText(apply(base, edit(base, top)).text, burst);
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  async check(): Promise<Diagnostic[]> {
    clearTimeout(this.timer);
    const { text, name } = this;
    const answer = await this.questions.ask('check', name, text);
    const diagnostics: Diagnostic[] =
      answer.error === undefined
        ? answer.diagnostics
        : [{ file: name, line: 0, severity: 'warning', cause: `It cannot be checked: ${answer.error}` }];
    if (text === this.text) this.checked = { text, diagnostics };
    this.changed();
    return diagnostics;
  }

  /** Returns whether the disk has the text now. */
  async save(): Promise<boolean> {
    if (this.isSaving) return false;
    const { text } = this;
    this.isSaving = true;
    this.endBurst();
    const answer = await this.questions.ask('save', this.name, this.saved.version, text);
    this.isSaving = false;
    this.refusal = answer.error ?? '';
    if (answer.error === undefined) [this.saved, this.theirs] = [{ text, version: answer.version }, null];
    else if (this.saved.version) await this.reread();
    this.changed();
    return answer.error === undefined;
  }

  /** Follows the disk, unless that would lose work. */
  async reread(): Promise<void> {
    const { saved } = this;
    const answer = await this.questions.ask('read', this.name);
    if (answer.error !== undefined || this.isSaving || this.saved !== saved) return;
    if (answer.text === saved.text) [this.saved, this.theirs] = [answer, null];
    else this.theirs = answer;
    if (!this.isUnsaved || answer.text === this.text) this.takeTheirs();
    this.changed();
  }

  /** Undo brings back what was here. */
  takeTheirs(): void {
    if (!this.theirs) return;
    if (this.theirs.text !== this.text) {
      this.setText(this.theirs.text);
      this.selected = null;
    }
    this.keepMine();
  }

  /** The next save replaces the version that was seen. */
  keepMine(): void {
    [this.saved, this.theirs, this.refusal] = [this.theirs ?? this.saved, null, ''];
    this.changed();
  }

  private baseOf(burst: string | null): string {
    return (burst !== null && burst === this.burst ? this.past.at(-1)?.text : undefined) ?? this.text;
  }

  private travel(from: Step[], to: Step[]): void {
    const step = from.pop();
    if (!step) return;
    to.push({ text: this.text, selected: this.selected });
    this.selected = step.selected;
    this.burst = this.strand = null;
    this.take(step.text);
  }

  private take(text: string): void {
    this.text = text;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.check(), checkMilliseconds);
    this.changed();
  }
}
