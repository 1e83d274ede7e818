// All that the editor knows: the scenario's files, those that are open, and which of them is shown.
import type { Answers, FileEntry, NodeInfo, Palette } from '../link/answers.ts';
import type { Session } from '../link/session.ts';
import { Draft } from './draft.ts';
import { includesOf, treeIdOf, treesOf } from './graph/trees.ts';
import type { Splice } from './text/splice.ts';
import { itemsOf, textOf, type Value } from './text/toml.ts';
import type { Element } from './text/xml.ts';

export type Tab = 'main' | 'keys' | 'text' | 'navigation';

const pollMilliseconds = 1500;

export class Desk {
  listing: Answers['files'] = { scenario: '', agents: [], files: [] };
  palette: Palette = { nodes: [], generators: [], tests: [], generator_fields: [], test_fields: [] };
  nodes = new Map<string, NodeInfo>();
  readonly drafts = new Map<string, Draft>();
  draft: Draft | null = null;
  tab: Tab = 'main';
  /** Where each step into a subtree came from. */
  trail: { draft: Draft; part: number | null; title: string }[] = [];
  /** From the palette, or from the graph. */
  dragged: NodeInfo | Element | null = null;
  /** The bake's settings that are being tried, as they were typed. */
  trial: Record<string, string> = {};
  private readonly listeners = new Set<() => void>();
  private revision = 0;
  private isRefreshing = false;

  constructor(readonly session: Session) {
    setInterval(() => session.isEditing && void this.refresh(), pollMilliseconds);
    addEventListener('beforeunload', (event) => this.unsaved.length > 0 && event.preventDefault());
    session.mayChangeGame = () => this.abandon();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  readonly snapshot = (): number => this.revision;

  readonly changed = (): void => {
    this.revision++;
    for (const listener of this.listeners) listener();
  };

  get unsaved(): Draft[] {
    return [...this.drafts.values()].filter((draft) => draft.isUnsaved);
  }

  /** The scenario's `[[agents]]` tables, by name. One can stand for a group. */
  get agentTables(): Map<string, Value> {
    const tables = itemsOf(this.drafts.get(this.listing.scenario)?.toml.top, 'agents');
    return new Map(tables.map((table, place) => [textOf(table, 'name') || `agent${place}`, table]));
  }

  /** Starts at the selected agent's behaviour, or where it was left. A scenario opens at its first behaviour. */
  async enter(): Promise<void> {
    const { session } = this;
    const running = session.trees.get(session.mind?.tree ?? '')?.nodes[0]?.file ?? '';
    await this.refresh();
    const { files, scenario, agents } = this.listing;
    const own = files.find(({ name }) => `/${running.replaceAll('\\', '/')}`.endsWith(`/${name}`));
    const first = files.find(({ kind }) => kind === 'behavior');
    const named = session.opens === scenario && agents.length > 0 ? '' : session.opens;
    const name = own?.name ?? this.draft?.name ?? (named || first?.name || scenario);
    if (name && name !== this.draft?.name) await this.open(name);
  }

  async refresh(): Promise<void> {
    if (this.isRefreshing) return;
    this.isRefreshing = true;
    const listing = await this.session.questions.ask('files');
    this.isRefreshing = false;
    if (listing.error !== undefined || JSON.stringify(listing) === JSON.stringify(this.listing)) return;
    this.listing = listing;
    for (const { name, version } of listing.files) {
      const draft = this.drafts.get(name);
      if (draft && version !== (draft.theirs ?? draft.saved).version) void draft.reread();
    }
    if (listing.scenario) await this.load(listing.scenario, false);
    // A script can bring nodes, and any file can mend or break the one that is shown.
    const palette = await this.session.questions.ask('palette');
    if (palette.error === undefined && JSON.stringify(palette) !== JSON.stringify(this.palette)) {
      this.palette = palette;
      this.nodes = new Map(palette.nodes.map((node) => [node.name, node]));
    }
    void this.draft?.check();
    this.changed();
  }

  /** Null if it cannot be read. */
  async load(name: string, tellsWhy = true): Promise<Draft | null> {
    const answer = this.drafts.get(name)?.saved ?? (await this.session.questions.ask('read', name));
    if ('error' in answer && answer.error !== undefined) {
      if (tellsWhy) this.session.tell(answer.error, true);
      return null;
    }
    const kind = this.listing.files.find((file) => file.name === name)?.kind;
    return this.drafts.get(name) ?? this.add(name, kind ?? 'behavior', answer as Answers['read']);
  }

  async open(name: string, tab: Tab = 'main'): Promise<void> {
    const draft = await this.load(name);
    if (!draft) return;
    this.trail = [];
    this.show(draft, tab);
  }

  create(name: string, kind: FileEntry['kind'], text: string): void {
    this.trail = [];
    const draft = this.add(name, kind, { text, version: '' });
    if (kind === 'behavior') draft.selected = treesOf(draft.xml.root)[0]?.path ?? null;
    this.show(draft, 'main');
  }

  setTab(tab: Tab): void {
    this.tab = tab;
    this.changed();
  }

  async save(draft = this.draft): Promise<boolean> {
    const isSaved = draft !== null && (await draft.save());
    void this.refresh();
    return isSaved;
  }

  /** Goes to the tree or the query of that name: in this file, in those that it includes, or in any other. */
  async stepInto(wanted: 'tree' | 'query', id: string, title: string): Promise<void> {
    const from = this.draft;
    if (!from) return;
    const others = this.listing.files.filter(({ kind }) => kind === (wanted === 'tree' ? 'behavior' : 'queries'));
    const names = new Set([from.name]);
    for (const name of names) {
      const draft = await this.load(name, false);
      const part = draft ? partsOf(draft, wanted).indexOf(id) : -1;
      if (draft && part >= 0) {
        this.trail.push({ draft: from, part: from.part, title });
        draft.show(part);
        return this.show(draft, 'main');
      }
      if (draft?.kind === 'behavior') for (const path of includesOf(name, draft.xml.root)) names.add(path);
      if (name === [...names].at(-1)) for (const other of others) names.add(other.name);
    }
    this.session.tell(`No file has a ${wanted} named '${id}'.`, true);
  }

  stepOut(depth: number): void {
    const [step] = this.trail.splice(depth);
    if (!step) return;
    if (step.draft.part !== step.part) step.draft.selected = null;
    step.draft.part = step.part;
    this.show(step.draft, 'main');
  }

  /** Saves the edit, which starts the match anew. One that breaks the scenario is told and taken back. */
  async changeScenario(edit: (text: string, top: Value) => Splice[]): Promise<boolean> {
    const draft = await this.load(this.listing.scenario);
    if (!draft) return false;
    await draft.reread();
    const before = draft.text;
    draft.editToml(edit);
    const error = (await draft.check()).find(({ severity }) => severity === 'error');
    if (!error && (await this.save(draft))) return true;
    if (draft.text !== before) draft.undo();
    this.session.tell(`${draft.name} was not changed: ${error?.cause ?? draft.refusal}`, true);
    return false;
  }

  private add(name: string, kind: FileEntry['kind'], saved: Answers['read']): Draft {
    const draft = new Draft(name, kind, saved, this.session.questions, this.changed);
    this.drafts.set(name, draft);
    return draft;
  }

  private show(draft: Draft, tab: Tab): void {
    this.draft = draft;
    void draft.check();
    this.setTab(tab);
  }

  /** Another game has other files. Returns whether the person lets these go. */
  private abandon(): boolean {
    const names = this.unsaved.map(({ name }) => name).join(', ');
    if (names && !confirm(`Your changes to ${names} are not saved. Leave them?`)) return false;
    this.drafts.clear();
    this.trial = {};
    [this.draft, this.trail, this.listing] = [null, [], { scenario: '', agents: [], files: [] }];
    this.session.set({ isEditing: false });
    return true;
  }
}

function partsOf(draft: Draft, wanted: 'tree' | 'query'): string[] {
  if (wanted === 'query')
    return draft.kind === 'queries' ? itemsOf(draft.toml.top, 'queries').map((one) => textOf(one, 'name')) : [];
  return draft.kind === 'behavior' ? treesOf(draft.xml.root).map((tree) => treeIdOf(draft.name, tree)) : [];
}
