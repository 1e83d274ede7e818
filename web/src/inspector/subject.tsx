// The panel about the selected agent, smart object or flow graph.
import { type ReactNode, useState } from 'react';
import { fixtureOf } from '../link/fixtures.ts';
import { poseOf } from '../link/poses.ts';
import type { Mind, Tree } from '../link/protocol.ts';
import { Bar, Check, Dot, type ViewProps } from '../ui/parts.tsx';
import { Blackboard } from './blackboard.tsx';
import { Claims, Places } from './claims.tsx';
import { Graph } from './graph.tsx';
import { History } from './history.tsx';
import { Beliefs, Day, Ties } from './life.tsx';
import { marksOf } from './marks.ts';
import { Outline } from './outline.tsx';
import { AllState, QueryScores, Senses } from './sheets.tsx';
import { reckonings } from './story.ts';
import { gistOf, tipsOf, titleOf } from './wording.ts';

const agentTabs = ['Why?', 'Blackboard', 'Senses', 'Query', 'State'] as const;
const livingTabs = ['Day', 'Claims', 'Relations', 'Knows'] as const;
const objectTabs = ['Places', 'Relations', 'State'] as const;
const flowTabs = ['Why?', 'Blackboard', 'State'] as const;
const mostNames = 3;
const landmarks = new Set(['Observe', 'State', 'Option', 'Step', 'Schedule', 'SubTree']);
type Tab = (typeof agentTabs | typeof livingTabs | typeof objectTabs)[number];

function tabsOf({ session, frame, stage }: ViewProps): readonly Tab[] {
  if (frame.flows.includes(session.selected)) return flowTabs;
  if (fixtureOf(frame, session.selected)) return objectTabs;
  const life = session.mind?.life;
  const isLiving =
    stage.has_calendar || frame.fixtures.length > 0 || (life && life.tie_count + life.beliefs.length > 0);
  return isLiving ? [...agentTabs, ...livingTabs] : agentTabs;
}

function LivingTab({ tab, ...props }: ViewProps & { tab: Tab }): ReactNode {
  const { mind, selected } = props.session;
  const fixture = fixtureOf(props.frame, selected);
  if (tab === 'Places') return fixture && <Places {...props} fixture={fixture} />;
  if (!mind?.life) return fixture && <p className="empty">That is kept only while it is selected in a live world.</p>;
  if (tab === 'Day') return <Day {...props} life={mind.life} />;
  if (tab === 'Claims') return <Claims {...props} loans={mind.loans ?? []} />;
  if (tab === 'Relations') return <Ties {...props} life={mind.life} />;
  return tab === 'Knows' && <Beliefs {...props} life={mind.life} />;
}

/** The named nodes on the way down, the leaves, and then the objects that it uses. */
function LiveBranch({ tree, mind }: { tree: Tree; mind: Mind }): ReactNode {
  const tips = tipsOf(tree, mind.running);
  const way = mind.running.filter((index) => !tips.includes(index)).flatMap((index) => tree.nodes[index] ?? []);
  const notable = way.filter(({ type, label }) => landmarks.has(type) || label);
  const named = (notable.length > mostNames ? notable.filter(({ type }) => landmarks.has(type)) : notable).map(gistOf);
  const text = [
    tree.name,
    ...named,
    tips.map((tip) => titleOf(tree, tip)).join(' | ') || 'nothing is running',
    ...(mind.loans ?? []).map(({ behavior }) => behavior),
  ].join(' › ');
  return (
    <output className="branch" aria-label="Live branch" aria-live="off" title={text}>
      {text}
    </output>
  );
}

function Absence({ session, frame, stage }: ViewProps): ReactNode {
  const orFar = frame.left_out > 0 && !session.transport.isLive ? ', or is far away' : '';
  if (!frame.slots.has(session.selected)) return <p className="empty">It is not in the world at this moment{orFar}.</p>;
  if (session.transport.isLive) return <p className="empty">Waiting for the game…</p>;
  const advice = stage.is_recording ? 'A recording with a higher --minds keeps more.' : 'Those near the camera are.';
  return <p className="empty">Its mind was not kept at this moment. {advice}</p>;
}

export function Subject(props: ViewProps): ReactNode {
  const { session, frame, stage } = props;
  const [chosenTab, setTab] = useState<Tab>('Why?');
  const [showsTreeGraph, setShowsTreeGraph] = useState(false);
  const [showsFlowGraph, setShowsFlowGraph] = useState(true);
  const { mind, selected } = session;
  const tree = session.trees.get(mind?.tree ?? '');
  const isFlow = frame.flows.includes(selected);
  const fixture = fixtureOf(frame, selected);
  const tabs = tabsOf(props);
  const tab = tabs.includes(chosenTab) ? chosenTab : (tabs[0] ?? 'State');
  const detail = frame.census.width > 0 && mind?.life && `${mind.life.detail} detail`;
  const showsGraph = isFlow ? showsFlowGraph : showsTreeGraph;
  const pose = poseOf(frame, selected);
  const behaviour = mind &&
    tree && { session, tree, marks: marksOf(mind, session.history, frame.tick, stage.tick_rate) };
  const weighed = reckonings(mind?.states ?? []);
  return (
    <>
      {behaviour && showsGraph && <Graph {...behaviour} />}
      <aside className="panel subject" aria-label="Selected">
        <header>
          <h2>
            {pose && <Dot team={frame.cast[frame.slots.get(selected) ?? -1]?.team ?? ''} />}
            {selected}
          </h2>
          <span className="dim">
            {fixture?.kind}
            {pose &&
              [frame.states[pose.state], mind?.travel?.hindrance || mind?.travel?.status.replaceAll('_', ' '), detail]
                .filter(Boolean)
                .join(' · ')}
          </span>
          {pose && pose.health >= 0 && <Bar share={pose.health} colour="var(--good)" />}
          {!fixture && (
            <Check label="Graph" isOn={showsGraph} onChange={isFlow ? setShowsFlowGraph : setShowsTreeGraph} />
          )}
          <button type="button" className="plain" aria-label="Deselect" onClick={() => session.set({ selected: '' })}>
            ×
          </button>
        </header>
        <div className={fixture || (isFlow && showsGraph) ? 'behaviour folded' : 'behaviour'}>
          {!mind && <Absence {...props} />}
          {mind && !tree && <p className="empty">It has no behaviour, and does what the game tells it.</p>}
          {mind && tree && !isFlow && <LiveBranch tree={tree} mind={mind} />}
          {behaviour && <Outline {...behaviour} />}
          {weighed.length > 0 && (
            <output className="reckonings" aria-label="Scores" aria-live="off">
              {weighed.join('\n')}
            </output>
          )}
        </div>
        <div className="tabs" role="tablist">
          {tabs.map((name, place) => (
            <button
              key={name}
              type="button"
              role="tab"
              className={place >= agentTabs.length ? 'second-row' : undefined}
              aria-selected={name === tab}
              onClick={() => setTab(name)}
            >
              {name}
            </button>
          ))}
        </div>
        <div className="tab" role="tabpanel">
          {tab === 'Why?' && <History {...props} />}
          {tab === 'Blackboard' && mind && <Blackboard key={selected} session={session} tree={tree} mind={mind} />}
          {tab === 'Senses' && mind && <Senses {...props} mind={mind} />}
          {tab === 'Query' && mind && <QueryScores {...props} query={mind.query} />}
          {tab === 'State' && mind && <AllState mind={mind} />}
          <LivingTab {...props} tab={tab} />
        </div>
      </aside>
    </>
  );
}
