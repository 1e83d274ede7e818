// The navigation workbench: the bake's settings, and what a click on the level does.
import { type ReactNode, useEffect, useState } from 'react';
import type { Answer, Field } from '../../link/answers.ts';
import type { Point } from '../../link/protocol.ts';
import type { Theatre } from '../../scene/theatre.ts';
import { Check } from '../../ui/parts.tsx';
import type { Desk } from '../desk.ts';
import { relativePath, unusedName } from '../graph/trees.ts';
import { apply } from '../text/splice.ts';
import { addItem, literalOf, parseToml, quoted, setValue, textOf, type Value, valueAt } from '../text/toml.ts';
import { describe, Row } from './fields.tsx';

interface Props {
  desk: Desk;
  theatre: Theatre;
}

const tools = {
  Path: 'Click two points for the path between them.',
  'Why?': 'Click a spot to learn why it can or cannot be walked.',
  Agent: 'Click the ground to put an agent there. That saves the scenario.',
  Marker: 'Click the ground to put a marker there. That saves the scenario.',
};
type Tool = keyof typeof tools;
const facings: Record<string, string> = {
  '+Z': '[0, 0, 1]',
  '+X': '[1, 0, 0]',
  '-Z': '[0, 0, -1]',
  '-X': '[-1, 0, 0]',
};

/** Whether a table that is `like` this one would take a count from it. */
function isGroup(tables: Map<string, Value>, name: string): boolean {
  const earlier = new Map([...tables].slice(0, Math.max([...tables.keys()].indexOf(name), 0)));
  const table = tables.get(name);
  return !!table && (table.members.has('count') || isGroup(earlier, textOf(table, 'like')));
}

function Tools({ desk, theatre }: Props): ReactNode {
  const { session, listing, agentTables } = desk;
  const { probe } = theatre;
  const [tool, setTool] = useState<Tool>('Path');
  const [result, setResult] = useState('');
  const [{ name, model, facing }, setChoices] = useState({ name: '', model: '', facing: '+Z' });
  const behaviors = listing.files.filter(({ kind }) => kind === 'behavior').map((file) => file.name);
  const taken =
    tool === 'Agent'
      ? [...listing.agents, ...agentTables.keys()]
      : (session.stage?.markers.map((marker) => marker.name) ?? []);
  const freeName = unusedName(name.trim() || (tool === 'Agent' ? 'npc1' : 'spot1'), taken);

  const findPath = async (point: Point): Promise<string> => {
    const [from] = probe.pins.length === 1 ? probe.pins : [];
    probe.show(from ? [from, point] : [point]);
    if (!from) return 'Now click where it ends.';
    const path = await session.questions.ask('path', from.join(), point.join());
    if (path.error !== undefined) return path.error;
    probe.show([from, point], path.points);
    return `${path.status.replaceAll('_', ' ')}: ${path.length.toFixed(1)} m through ${path.points.length} points`;
  };
  const explain = async (point: Point): Promise<string> => {
    probe.show([point]);
    const why = await session.questions.ask('why', point.join());
    return why.error ?? `${point.join(', ')} is ${why.reason === 'walkable' ? '' : 'not '}walkable: ${why.text}`;
  };
  const place = async (point: Point): Promise<string> => {
    const pairs = [`name = ${quoted(freeName)}`, `position = [${point.join(', ')}]`, `facing = ${facings[facing]}`];
    if (tool === 'Agent' && behaviors.includes(model))
      pairs.push(`behavior = ${quoted(relativePath(listing.scenario, model))}`);
    else if (tool === 'Agent' && model) pairs.push(`like = ${quoted(model)}`);
    if (tool === 'Agent' && isGroup(agentTables, model)) pairs.push('count = 1');
    const list = tool === 'Agent' ? 'agents' : 'markers';
    const isPlaced = await desk.changeScenario((text, top) => addItem(text, top, [list], pairs));
    return isPlaced ? `${freeName} is at ${point.join(', ')}.` : '';
  };
  useEffect(() => {
    const use = tool === 'Path' ? findPath : tool === 'Why?' ? explain : place;
    probe.onPick = (point) => void use(point).then(setResult);
    return () => {
      probe.onPick = null;
    };
  });
  const choose = (next: Tool): void => {
    setTool(next);
    setResult('');
    probe.show([]);
  };
  const change = (changes: object): void => setChoices({ name, model, facing, ...changes });
  return (
    <>
      <div className="line">
        {(Object.keys(tools) as Tool[]).map((one) => (
          <button key={one} type="button" aria-pressed={one === tool} onClick={() => choose(one)}>
            {one}
          </button>
        ))}
        <Check label="Cut away" isOn={session.isCutAway} onChange={(isCutAway) => session.set({ isCutAway })} />
      </div>
      {(tool === 'Agent' || tool === 'Marker') && (
        <>
          <Row label="Name" value={name} fallback={freeName} onChange={(value) => change({ name: value })} />
          <Row
            label="Facing"
            value={facing}
            isRequired
            choices={Object.keys(facings)}
            onChange={(value) => change({ facing: value })}
          />
        </>
      )}
      {tool === 'Agent' && (
        <Row
          label="Like"
          help="Another agent, or a behaviour to run"
          value={model}
          fallback="a plain agent"
          choices={[...agentTables.keys(), ...behaviors]}
          onChange={(value) => change({ model: value })}
        />
      )}
      <output className="preview" aria-label="Result">
        {result || tools[tool]}
      </output>
    </>
  );
}

function bakeText(baked: Answer<'bake'>): string {
  if (baked.error !== undefined) return baked.error;
  const islands = `${baked.islands} ${baked.islands === 1 ? 'island' : 'islands'}`;
  return `${baked.polygons} polygons in ${islands}, ${baked.area.toFixed(0)} m², baked in ${baked.seconds.toFixed(2)} s.`;
}

function Bake({ desk }: Props): ReactNode {
  const { questions, stage } = desk.session;
  const [fields, setFields] = useState<Field[]>([]);
  const [result, setResult] = useState('');
  const [isBusy, setBusy] = useState(false);
  const scenario = desk.drafts.get(desk.listing.scenario)?.toml.top;
  const changes = Object.entries(desk.trial).filter(([, value]) => value.trim() !== '');
  useEffect(() => {
    if (stage)
      void questions
        .ask('settings')
        .then((all) => (all.error === undefined ? setFields(all.fields) : setResult(all.error)));
  }, [questions, stage]);
  const bake = async (tried: string[][]): Promise<void> => {
    setBusy(true);
    if (tried.length === 0) desk.trial = {};
    setResult(bakeText(await questions.ask('bake', ...tried.map((pair) => pair.join('=')))));
    setBusy(false);
  };
  const keep = async (): Promise<void> => {
    // One after another, since the first may have to make the table.
    const write = (text: string, [key, typed]: [string, string]): string => {
      const { top } = parseToml(text);
      return top ? apply(text, setValue(text, top, ['navmesh', key], literalOf(typed, false))).text : text;
    };
    if (await desk.changeScenario((text) => [{ start: 0, end: text.length, text: changes.reduce(write, text) }]))
      await bake([]);
  };
  return (
    <>
      <h3>The bake</h3>
      <div className="line wraps">
        <button type="button" className="primary" disabled={isBusy} onClick={() => bake(changes)}>
          Bake
        </button>
        <button type="button" disabled={isBusy || changes.length === 0} onClick={keep}>
          Keep in the scenario
        </button>
        <button type="button" disabled={isBusy || changes.length === 0} onClick={() => bake([])}>
          Revert
        </button>
      </div>
      <output aria-label="Bake">{isBusy ? 'Baking…' : result}</output>
      <div className="settings">
        {fields.map((field) => (
          <Row
            key={field.name}
            {...describe(field)}
            fallback={valueAt(scenario, ['navmesh', field.name])?.text ?? field.default}
            value={desk.trial[field.name] ?? ''}
            onChange={(value) => {
              desk.trial = { ...desk.trial, [field.name]: value };
              desk.changed();
            }}
          />
        ))}
      </div>
    </>
  );
}

export function Workbench(props: Props): ReactNode {
  const { theatre } = props;
  useEffect(() => {
    const { session, probe } = theatre;
    const { overlays } = session;
    session.set({ overlays: new Set(['navmesh', 'areas', 'links', 'paths']), isFollowing: false });
    return () => {
      probe.show([]);
      session.set({ overlays });
    };
  }, [theatre]);
  return (
    <section className="sheet-form" aria-label="Navigation">
      <Tools {...props} />
      <Bake {...props} />
    </section>
  );
}
