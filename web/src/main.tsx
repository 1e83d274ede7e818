import { createRoot } from 'react-dom/client';
import { Desk } from './editor/desk.ts';
import { Session } from './link/session.ts';
import { Theatre } from './scene/theatre.ts';
import { loadSettings } from './settings.ts';
import { App, NoWebGl } from './ui/app.tsx';
import { bindShortcuts } from './ui/shortcuts.ts';
import './ui/base.css';

function openTheatre(session: Session): Theatre | null {
  try {
    return new Theatre(session, document.getElementById('view') as HTMLElement);
  } catch (problem) {
    console.warn(problem);
    return null;
  }
}

loadSettings();
const session = new Session();
const theatre = openTheatre(session);
const root = createRoot(document.getElementById('app') as HTMLElement);
if (theatre) {
  bindShortcuts(theatre);
  session.start();
  root.render(<App theatre={theatre} desk={new Desk(session)} />);
  // For the browser's console, and for scripts that take pictures.
  Object.assign(window, { troupe: theatre });
} else {
  root.render(<NoWebGl />);
}
