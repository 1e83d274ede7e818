// The editor's keys, and the clipboard. What it takes never reaches the camera or the inspector.
import { isTyping } from '../scene/keyboard.ts';
import type { Desk } from './desk.ts';
import type { Draft } from './draft.ts';
import { duplicate, isTree, nextSpot, paste, removeSelected, shift, shownTreeOf } from './graph/commands.ts';
import { contains } from './text/xml.ts';
import { snippetOf } from './text/xml_edits.ts';

function graphOf({ draft, tab }: Desk): Draft | null {
  return draft?.kind === 'behavior' && tab === 'main' ? draft : null;
}

function walk(draft: Draft, key: string): void {
  const [node, tree] = [draft.selection, shownTreeOf(draft)];
  const siblings = node?.parent?.children ?? [];
  const place = node ? siblings.indexOf(node) : 0;
  const ways = { Left: node?.parent, Right: node?.children[0], Up: siblings[place - 1], Down: siblings[place + 1] };
  const next = node ? ways[key.slice('Arrow'.length) as keyof typeof ways] : tree;
  if (next && tree && contains(tree, next)) draft.select(next.path);
}

function deedOf(desk: Desk, event: KeyboardEvent): (() => unknown) | undefined {
  const field = isTyping(event) ? (event.target as HTMLElement) : null;
  const key = `${event.ctrlKey || event.metaKey ? 'Ctrl+' : event.altKey ? 'Alt+' : ''}${event.key.toLowerCase()}`;
  const { draft } = desk;
  if (key === 'Ctrl+s') return () => desk.save();
  if (key === 'escape' && field) return () => field.blur();
  if ((key === 'Ctrl+z' || key === 'Ctrl+y') && (!field || field.dataset.undoes !== undefined)) {
    return () => {
      if (!field?.dataset.undoes) field?.blur();
      return key === 'Ctrl+y' || event.shiftKey ? draft?.redo() : draft?.undo();
    };
  }
  const graph = graphOf(desk);
  if (field || !graph) return undefined;
  if (key.startsWith('arrow')) return () => walk(graph, event.key);
  return new Map([
    ['delete', () => removeSelected(graph)],
    ['backspace', () => removeSelected(graph)],
    ['Ctrl+d', () => duplicate(graph)],
    ['Alt+arrowup', () => shift(graph, -1)],
    ['Alt+arrowdown', () => shift(graph, 1)],
    ['/', () => document.querySelector<HTMLElement>('.node-palette input')?.focus()],
  ]).get(key);
}

/** Nodes travel as their XML, so they go to and from a text editor too. */
function serveClipboard(desk: Desk, event: ClipboardEvent): void {
  const draft = graphOf(desk);
  if (!draft || document.activeElement?.matches('input, textarea')) return;
  const node = draft.selection;
  if (event.type === 'paste') {
    const spot = nextSpot(draft, desk.nodes);
    if (spot && !paste(draft, event.clipboardData?.getData('text/plain') ?? '', spot))
      desk.session.tell('The clipboard holds no nodes.');
  } else if (node && !isTree(node) && !getSelection()?.toString()) {
    event.clipboardData?.setData('text/plain', snippetOf(draft.text, node));
    if (event.type === 'cut') removeSelected(draft, { withComments: true });
    event.preventDefault();
  }
}

/** Returns what unbinds them. */
export function bindKeys(desk: Desk): () => void {
  const binding = new AbortController();
  const options = { signal: binding.signal, capture: true };
  const press = (event: KeyboardEvent): void => {
    const deed = deedOf(desk, event);
    if (!deed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    deed();
  };
  addEventListener('keydown', press, options);
  for (const type of ['copy', 'cut', 'paste'] as const)
    document.addEventListener(type, (event) => serveClipboard(desk, event), options);
  return () => binding.abort();
}
