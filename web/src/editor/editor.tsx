// The editor, beside the running world. It is drawn when a file changes, and not at every frame.
import { memo, type ReactNode, useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { Box3 } from 'three';
import type { Diagnostic } from '../link/answers.ts';
import type { Theatre } from '../scene/theatre.ts';
import type { Desk, Tab } from './desk.ts';
import type { Draft } from './draft.ts';
import { FileBar, tabsOf } from './file_bar.tsx';
import { KeysForm } from './forms/keys_form.tsx';
import { NodeForm } from './forms/node_form.tsx';
import { QueryForm } from './forms/query_form.tsx';
import { TextForm } from './forms/text_form.tsx';
import { Workbench } from './forms/workbench.tsx';
import { Canvas } from './graph/canvas.tsx';
import { shownTreeOf } from './graph/commands.ts';
import { NodePalette } from './graph/node_palette.tsx';
import { blame, dialectOf, treesOf } from './graph/trees.ts';
import { bindKeys } from './keys.ts';
import { contains, elementAt } from './text/xml.ts';
import { Trail, TreeBar } from './tree_bar.tsx';
import { Conflict, Mistakes } from './troubles.tsx';
import './editor.css';
import './graph/graph.css';
import './forms/forms.css';

interface Props {
  desk: Desk;
  theatre: Theatre;
}

function Hints(): ReactNode {
  return (
    <div className="stack dim">
      <h2>Click a node</h2>
      <p>to change its fields. Drop a node on another to put it inside, or above or below to put it beside.</p>
      <p>Drag from a State’s dot to another State for a transition, and from an output to an input for a wire.</p>
      <p>Drag the background to move about, and turn the wheel to zoom.</p>
      <p>
        <kbd>Ctrl</kbd> <kbd>S</kbd> saves, and the world takes the change at once.
      </p>
    </div>
  );
}

function FileFace({ draft, tab, ...props }: Props & { draft: Draft; tab: Tab }): ReactNode {
  const { desk } = props;
  const { name, kind, checked, selection } = draft;
  const blamed = useMemo(
    () => (kind === 'behavior' ? blame(name, checked.text, checked.diagnostics) : new Map<string, Diagnostic[]>()),
    [name, kind, checked],
  );
  const tree = kind === 'behavior' ? shownTreeOf(draft) : undefined;
  const top = kind === 'queries' ? draft.toml.top : null;
  const problem = kind === 'behavior' ? draft.xml.problem : kind === 'queries' ? draft.toml.problem : undefined;
  const [wanted, setWanted] = useState<{ line: number } | null>(null);
  const visit = (diagnostic: Diagnostic): void => {
    if (diagnostic.file !== name) return void desk.open(diagnostic.file);
    const path = [...blamed].find(([, all]) => all.includes(diagnostic))?.[0];
    const node = path === undefined ? undefined : elementAt(draft.xml.root, path);
    const part = treesOf(draft.xml.root).findIndex((one) => node && contains(one, node));
    const isDrawn = node && part >= 0 && tab !== 'text' && node.tag !== 'Key';
    if (isDrawn) draft.show(part);
    if (isDrawn) draft.select(node.path);
    setWanted(isDrawn ? null : { line: Math.max(diagnostic.line, 1) });
    desk.setTab(isDrawn ? 'main' : 'text');
  };
  const isGraph = tab === 'main' && tree;
  return (
    <>
      {isGraph && <NodePalette desk={desk} draft={draft} dialect={dialectOf(tree)} />}
      <main>
        <Conflict draft={draft} />
        {tab !== 'text' && kind === 'behavior' && !problem && <TreeBar desk={desk} draft={draft} />}
        {kind === 'queries' && desk.trail.length > 0 && (
          <nav className="tree-bar line">
            <Trail desk={desk} />
          </nav>
        )}
        {isGraph && <Canvas desk={desk} draft={draft} tree={tree} blamed={blamed} />}
        {tab === 'main' && top && <QueryForm {...props} draft={draft} top={top} />}
        {tab === 'keys' && tree && <KeysForm desk={desk} draft={draft} tree={tree} blamed={blamed} />}
        {tab === 'text' && <TextForm draft={draft} wanted={wanted} />}
        {tab !== 'text' && !tree && !top && (
          <div className="sheet-form">
            <p>{problem ? `It cannot be drawn until its text is mended. ${problem}.` : 'It has no tree.'}</p>
            <div className="line">
              <button type="button" onClick={() => desk.setTab('text')}>
                Show the text
              </button>
            </div>
          </div>
        )}
        <Mistakes draft={draft} onVisit={visit} />
      </main>
      {isGraph && (
        <aside className="node-form" aria-label="Node">
          {selection ? (
            <NodeForm desk={desk} draft={draft} node={selection} diagnostics={blamed.get(selection.path)} />
          ) : (
            <Hints />
          )}
        </aside>
      )}
    </>
  );
}

/** The world's part of the window changes with the tab. A camera that nobody has placed comes nearer to fill it. */
function fillView({ session, freeCamera, renderer, stir }: Theatre): void {
  const view = renderer.domElement.parentElement;
  if (!session.navmesh || !view || freeCamera.isHandled || session.selected) return;
  const [target, offset] = [freeCamera.target.clone(), freeCamera.camera.position.clone().sub(freeCamera.target)];
  const bounds = new Box3().setFromArray(session.navmesh.bounds.flat().map((number) => number ?? 0));
  freeCamera.frame(bounds, view.clientWidth / Math.max(view.clientHeight, 1));
  if (freeCamera.distance > offset.length()) freeCamera.lookFrom(offset, target);
  stir();
}

export const Editor = memo(function Editor(props: Props): ReactNode {
  const { desk, theatre } = props;
  const { session, draft } = desk;
  useSyncExternalStore(desk.subscribe, desk.snapshot);
  useSyncExternalStore(session.subscribe, () => session.frame && session.stage);
  useSyncExternalStore(session.subscribe, () => `${session.selected} ${session.isCutAway}`);
  useEffect(() => {
    void desk.enter();
    return bindKeys(desk);
  }, [desk]);
  const tabs = tabsOf(desk);
  const tab = tabs.has(desk.tab) ? desk.tab : draft ? 'text' : undefined;
  const isGraph = tab === 'main' && draft?.kind === 'behavior' && shownTreeOf(draft);
  const isForm = tab === 'navigation' || (tab === 'main' && draft?.kind === 'queries');
  const layout = isGraph ? 'with-graph' : isForm ? 'with-form' : 'with-text';
  useEffect(() => {
    if (layout !== 'with-text') fillView(theatre);
  }, [layout, theatre]);
  return (
    <div className={`editor ${layout}${session.stage ? '' : ' alone'}`}>
      <FileBar desk={desk} tab={tab} />
      {tab === 'navigation' ? (
        <main>
          <Workbench {...props} />
        </main>
      ) : draft && tab ? (
        <FileFace key={draft.name} {...props} draft={draft} tab={tab} />
      ) : (
        <main />
      )}
    </div>
  );
});
