// Moving between the menu, the game and the inspector, and the keys for that and for time.
import { playerName } from '../link/protocol.ts';
import { isTyping } from '../scene/keyboard.ts';
import type { Theatre } from '../scene/theatre.ts';

export function openMenu({ session }: Theatre): void {
  session.set({ isMenuOpen: true });
  if (session.view === 'play') session.transport.pause();
}

/** Back to the game, from the menu or the inspector. */
export function resume({ session, firstPerson }: Theatre): void {
  session.set({ isMenuOpen: false, view: session.canPlay ? 'play' : 'watch' });
  if (session.stage?.is_recording || session.frame?.standing.is_over) return;
  if (session.canPlay) session.transport.setSpeed(1);
  session.transport.goLive();
  if (session.canPlay) firstPerson.lock();
}

/** Leaves the player to its bot, and follows that. */
export function watchBot({ session }: Theatre): void {
  session.set({ isMenuOpen: false, view: 'watch', hasAutopilot: true, selected: playerName, isFollowing: true });
  session.transport.goLive();
}

export function inspect(theatre: Theatre): void {
  const { session } = theatre;
  if (session.view === 'play') {
    session.transport.pause();
    theatre.leaveBody();
  }
  session.set({ isMenuOpen: false, isEditing: false, view: 'inspect' });
}

export function edit(theatre: Theatre): void {
  inspect(theatre);
  theatre.session.set({ isEditing: true });
}

export function bindShortcuts(theatre: Theatre): void {
  const { session } = theatre;
  addEventListener('keydown', (event) => {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || !session.stage) return;
    const isOnControl =
      event.target instanceof HTMLElement &&
      event.target.matches('button:focus-visible, input:focus-visible:not([type=range])');
    const ticks = event.shiftKey ? 10 : 1;
    if (event.code === 'Escape' && !session.isMenuOpen) openMenu(theatre);
    // In first person it takes a click, since a browser locks the pointer for no Esc.
    else if (event.code === 'Escape') session.set({ isMenuOpen: session.view === 'play' });
    else if (event.code === 'KeyI' && !event.repeat)
      (session.view === 'inspect' && !session.isEditing ? resume : inspect)(theatre);
    else if (event.code === 'KeyB' && !event.repeat && session.hasWorkbench)
      (session.isEditing ? inspect : edit)(theatre);
    else if (session.isMenuOpen) return;
    else if (event.code === 'KeyP' || (event.code === 'Space' && session.view !== 'play' && !isOnControl))
      session.transport.toggle();
    else if (event.code === 'Period') session.transport.step(ticks);
    else if (event.code === 'Comma') session.transport.step(-ticks);
    else if (event.code === 'KeyF' && session.view !== 'play') session.set({ isFollowing: !session.isFollowing });
    else if (event.code !== 'Tab' || session.view === 'inspect') return;
    event.preventDefault();
  });
  // A button that was clicked keeps the focus, and the space bar would press it again.
  addEventListener(
    'click',
    (event) =>
      event.detail > 0 &&
      document.activeElement?.matches('button, [type=checkbox]') &&
      (document.activeElement as HTMLElement).blur(),
  );
  // The browser takes Esc for itself while the pointer is locked.
  document.addEventListener('pointerlockchange', () => {
    if (!document.pointerLockElement && session.view === 'play' && !session.isMenuOpen) openMenu(theatre);
    session.changed();
  });
  session.subscribe(() => {
    if (session.frame?.standing.is_over && session.view === 'play' && !session.isMenuOpen) openMenu(theatre);
  });
}
