import { type ReactNode, useEffect, useSyncExternalStore } from 'react';
import type { Desk } from '../editor/desk.ts';
import { Editor } from '../editor/editor.tsx';
import { Inspector } from '../inspector/inspector.tsx';
import { TimeBar } from '../inspector/time_bar.tsx';
import type { LinkState } from '../link/connection.ts';
import type { Session } from '../link/session.ts';
import type { Theatre } from '../scene/theatre.ts';
import { Hud } from './hud.tsx';
import { Menu } from './menu.tsx';

const linkMessages: Record<LinkState, string> = {
  connecting: '',
  open: '',
  lost: 'The connection to Troupe is lost. Trying again…',
  refused: 'Troupe has been started again, with a new address. Open the one that it printed.',
};

function Notices({ session }: { session: Session }): ReactNode {
  return (
    <div className="notices">
      {linkMessages[session.link] && (
        <div className="notice error" role="alert">
          {linkMessages[session.link]}
        </div>
      )}
      {session.notices.map(({ id, text, isError }) => (
        <div key={id} className={isError ? 'notice error' : 'notice'} role={isError ? 'alert' : 'status'}>
          <span>{text}</span>
          <button type="button" aria-label="Dismiss" onClick={() => session.dismiss(id)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}

export function App({ theatre, desk }: { theatre: Theatre; desk: Desk }): ReactNode {
  const { session } = theatre;
  useSyncExternalStore(session.subscribe, session.snapshot);
  const { stage, frame, isEditing } = session;
  const view = isEditing ? 'edit' : session.view;
  useEffect(() => {
    document.body.dataset.view = view;
    document.title = stage?.title ? `${stage.title} – Troupe` : 'Troupe';
  }, [view, stage]);
  const props = stage && frame && { theatre, session, stage, frame };
  return (
    <>
      {props && session.view !== 'inspect' && !session.isMenuOpen && <Hud {...props} />}
      {props && view === 'inspect' && <Inspector {...props} />}
      {isEditing && <Editor desk={desk} theatre={theatre} />}
      {props && view !== 'play' && !session.isMenuOpen && <TimeBar {...props} />}
      {(session.isMenuOpen || (!stage && !isEditing)) && <Menu theatre={theatre} />}
      <Notices session={session} />
    </>
  );
}

export function NoWebGl(): ReactNode {
  return (
    <div className="menu">
      <section className="card" role="alert">
        <h1>This page needs WebGL 2</h1>
        <p>
          The browser has none, or has it turned off. Turn on hardware acceleration in its settings, update the graphics
          driver, or open the same address in another browser.
        </p>
        <p>
          Without a browser, <code>troupe sim SCENARIO --picture run.png</code> draws a run.
        </p>
      </section>
    </div>
  );
}
