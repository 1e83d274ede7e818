// Where the inspector stood, kept across a reload of the page.
import type { Breakpoint } from './protocol.ts';
import type { Overlay, Session } from './session.ts';

interface Bookmark {
  title: string;
  selected: string;
  overlays: Overlay[];
  breakpoints: Breakpoint[];
}

// The history's own state needs no permission, and belongs to this address alone.
export function remember({ stage, view, selected, overlays, breakpoints }: Session): void {
  const bookmark: Bookmark | null =
    stage && view === 'inspect' ? { title: stage.title, selected, overlays: [...overlays], breakpoints } : null;
  history.replaceState(bookmark, '');
}

export function recall(title: string): Bookmark | null {
  const bookmark: Bookmark | null = history.state;
  return bookmark?.title === title ? bookmark : null;
}
