// A file of queries, as a form. The shown one is run on the live world at every change, and drawn on the level.
import { type ReactNode, useEffect, useState } from 'react';
import type { Answer, Field } from '../../link/answers.ts';
import type { Theatre } from '../../scene/theatre.ts';
import type { Desk } from '../desk.ts';
import type { Draft } from '../draft.ts';
import { unusedName } from '../graph/trees.ts';
import { lineOf } from '../text/splice.ts';
import {
  addItem,
  addSection,
  itemsOf,
  lastEndOf,
  literalOf,
  type Path,
  quoted,
  remove,
  setValue,
  textOf,
  type Value,
} from '../text/toml.ts';
import { Causes, describe, Input, Picker, Remove, Row } from './fields.tsx';

interface Props {
  desk: Desk;
  draft: Draft;
}

const contexts = ['self', 'target', 'enemies', 'friends', 'squad', 'claimed', 'leader', 'player'];
const contextFields = ['around', 'to', 'from', 'towards', 'of'];
const picks = ['best', 'best_5', 'best_25', 'all'];
const firstPoints = 'generate = [{ type = "grid", radius = 10 }]';
const pauseMilliseconds = 150;
const renewalMilliseconds = 1000;

export function newQuery(name: string): string[] {
  return [`name = ${quoted(name)}`, firstPoints, 'tests = [\n  { type = "distance", weight = -1 },\n]'];
}

function bind(draft: Draft, table: Value, key: string, isText = true) {
  const path: Path = [...table.path, key];
  return {
    label: key,
    value: textOf(table, key),
    onChange: (typed: string) =>
      draft.editToml((text, top) => setValue(text, top, path, typed ? literalOf(typed, isText) : null), path.join()),
    onDone: () => draft.endBurst(),
  };
}

/** A generator or a test, with the fields that it states. */
function Card({ desk, draft, item, isTest, dropped }: Props & { item: Value; isTest: boolean; dropped?: number }) {
  const { palette, listing, session } = desk;
  const fields = (isTest ? palette.test_fields : palette.generator_fields).filter(({ name }) => name !== 'type');
  const stated = [...item.members.keys()].map(String).filter((name) => name !== 'type');
  // A field outlasts its key, which is gone while it is empty.
  const [kept, setKept] = useState(stated);
  const shown = [...new Set([...kept, ...stated])];
  const places = [
    ...contexts,
    ...listing.agents.map((name) => `agent:${name}`),
    ...(session.stage?.markers ?? []).map(({ name }) => `marker:${name}`),
  ];
  const [first, last] = [lineOf(draft.text, item.start), lineOf(draft.text, item.end)];
  const type = textOf(item, 'type');
  return (
    <fieldset className="item" aria-label={type}>
      <header className="line">
        <Input {...bind(draft, item, 'type')} isRequired choices={isTest ? palette.tests : palette.generators} />
        <small>{dropped ? `drops ${dropped}` : ''}</small>
        <Picker
          label="Set"
          choices={fields.map(({ name }) => name).filter((name) => !shown.includes(name))}
          onPick={(name) => setKept([...shown, name])}
        />
        <Remove what={type} onClick={() => draft.editToml((text, top) => remove(text, top, item.path))} />
      </header>
      {shown.map((name) => {
        const field: Field | undefined = fields.find((one) => one.name === name);
        const isText = field?.type === 'text' || field?.type === 'choice';
        return (
          <Row
            key={name}
            {...(field && describe(field))}
            {...bind(draft, item, name, isText)}
            suggestions={contextFields.includes(name) ? places : []}
          />
        );
      })}
      <Causes
        diagnostics={draft.checked.diagnostics.filter(
          ({ file, line }) => file === draft.name && line >= first && line <= last,
        )}
      />
    </fieldset>
  );
}

function Option({ option, dropped, ...props }: Props & { option: Value; dropped: number[] }): ReactNode {
  const { desk, draft } = props;
  const lists = [
    { key: 'generate', title: 'Points', adds: 'Add points', types: desk.palette.generators },
    { key: 'tests', title: 'Tests', adds: 'Add a test', types: desk.palette.tests },
  ];
  return lists.map(({ key, title, adds, types }) => {
    const items = itemsOf(option, key);
    const isTest = key === 'tests';
    // A test must filter or score.
    const add = (type: string): void =>
      draft.editToml((text, top) =>
        addItem(text, top, [...option.path, key], [`type = ${quoted(type)}`, ...(isTest ? ['weight = 1'] : [])]),
      );
    return (
      <section key={key} aria-label={title}>
        <header className="line">
          <h3>{title}</h3>
          <Picker label={adds} choices={types} onPick={add} />
        </header>
        {items.map((item, place) => (
          <Card
            key={`${item.path.join()} of ${items.length}`}
            {...props}
            item={item}
            isTest={isTest}
            dropped={isTest ? dropped[place] : 0}
          />
        ))}
      </section>
    );
  });
}

function usePreview(theatre: Theatre, draft: Draft, query: string, agent: string): Answer<'preview'> | null {
  const [answer, setAnswer] = useState<Answer<'preview'> | null>(null);
  const { name, text } = draft;
  useEffect(() => {
    let isWanted = true;
    const run = async (): Promise<void> => {
      const next = await theatre.session.questions.ask('preview', name, text, query, agent);
      if (!isWanted) return;
      setAnswer(next);
      theatre.mindOverlay.preview = next.error === undefined ? next : 'nothing';
      theatre.stir();
      timer = setTimeout(run, renewalMilliseconds);
    };
    let timer = query && agent ? setTimeout(run, pauseMilliseconds) : undefined;
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [theatre, name, text, query, agent]);
  useEffect(
    () => () => {
      theatre.mindOverlay.preview = null;
      theatre.stir();
    },
    [theatre],
  );
  return query && agent ? answer : null;
}

function summaryOf(answer: Answer<'preview'> | null): string {
  if (!answer) return 'A preview needs a query, and an agent in a running world.';
  if (answer.error !== undefined) return `No preview: ${answer.error}`;
  const picked = answer.points.find((point) => point.is_picked);
  const outcome = picked ? `The pick scores ${picked.score.toFixed(2)}.` : 'None is left to pick.';
  return `${answer.point_count} points, ${answer.dropped_count} dropped. ${outcome}`;
}

export function QueryForm({ theatre, top, ...props }: Props & { theatre: Theatre; top: Value }): ReactNode {
  const { desk, draft } = props;
  const { session } = desk;
  const queries = itemsOf(top, 'queries');
  const names = queries.map((one) => textOf(one, 'name'));
  const query = queries[draft.part ?? 0] ?? queries[0];
  const cast = session.frame?.cast.slice(0, 200).map(({ name }) => name) ?? [];
  const agent = session.selected || (cast[0] ?? '');
  const answer = usePreview(theatre, draft, textOf(query, 'name'), agent);
  const preview = answer?.error === undefined ? answer : null;
  const hasOwn = query && (query.members.has('generate') || !query.members.has('options'));
  const options = [...(hasOwn ? [query] : []), ...itemsOf(query, 'options')];
  const droppedIn = (option: number): number[] =>
    preview?.option === option && preview.points.length === preview.point_count
      ? preview.tests.map((_, test) => preview.points.filter((point) => point.dropped_by === test).length)
      : [];
  const add = (): void => {
    draft.editToml((text, all) => addItem(text, all, ['queries'], newQuery(unusedName('query', names))));
    draft.show(queries.length);
  };
  return (
    <section className="sheet-form" aria-label="Query">
      <div className="line wraps">
        {queries.map((one, place) => (
          <button key={one.path.join()} type="button" aria-pressed={one === query} onClick={() => draft.show(place)}>
            {names[place] || '?'}
          </button>
        ))}
        <button type="button" className="plain" onClick={add}>
          + New query
        </button>
      </div>
      <div className="preview">
        <Row
          label="Run as"
          value={agent}
          choices={cast}
          isRequired
          onChange={(selected) => session.set({ selected, isFollowing: true })}
        />
        <output aria-label="Preview">{summaryOf(answer)}</output>
      </div>
      {query && (
        <div key={`${draft.name} ${query.path.join()}`} className="stack">
          <Row {...bind(draft, query, 'name')} isRequired />
          <Row {...bind(draft, query, 'pick')} fallback="best" choices={picks} />
          {options.map((option, place) => (
            <div key={option.path.join()} className="stack">
              {option !== query && (
                <header className="line">
                  <h2>Option {place + 1}</h2>
                  <Remove what="option" onClick={() => draft.editToml((text, all) => remove(text, all, option.path))} />
                </header>
              )}
              <Option {...props} option={option} dropped={droppedIn(place)} />
            </div>
          ))}
          <div className="line wraps">
            <button
              type="button"
              title="It is tried if those before it leave no point"
              onClick={() =>
                draft.editToml((text, all) =>
                  query.members.has('options')
                    ? addItem(text, all, [...query.path, 'options'], [firstPoints])
                    : [addSection(text, '[[queries.options]]', [firstPoints], lastEndOf(query))],
                )
              }
            >
              Add an option
            </button>
            <button type="button" onClick={() => draft.editToml((text, all) => remove(text, all, query.path))}>
              Delete the query
            </button>
          </div>
        </div>
      )}
    </section>
  );
}
