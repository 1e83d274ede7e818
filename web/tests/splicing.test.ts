// The editor's changes to a file's text, with no browser.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Draft } from '../src/editor/draft.ts';
import { addTransition, addWire, moveNode, paste, removeSelected, setField } from '../src/editor/graph/commands.ts';
import { firstFolds, layOut } from '../src/editor/graph/layout.ts';
import { blame, treesOf } from '../src/editor/graph/trees.ts';
import { apply } from '../src/editor/text/splice.ts';
import { addItem, parseToml, quoted, remove, setValue, type Value, valueAt } from '../src/editor/text/toml.ts';
import { attributeOf, elementAt, everyElement, parseXml } from '../src/editor/text/xml.ts';
import { insert, setAttribute } from '../src/editor/text/xml_edits.ts';
import { root } from './harness.ts';

function shipped(pattern: RegExp, folders = ['games', 'examples']): [name: string, text: string][] {
  return folders.flatMap((folder) =>
    readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
      const name = join(folder, entry.name);
      if (entry.isDirectory()) return shipped(pattern, [name]);
      return pattern.test(name) ? [[name, readFileSync(join(root, name), 'utf8')]] : [];
    }),
  );
}

/** With a host that keeps what it is asked to save. */
function opened(text: string, saved: string[] = []) {
  const ask = async (topic: string, ...words: string[]) => {
    if (topic === 'save') saved.push(words[2]);
    return { version: '2', diagnostics: [] };
  };
  return new Draft('file', 'behavior', { text, version: '1' }, { ask }, () => {});
}

function changedLines(before: string, after: string) {
  const [old, lines] = [before.split('\n'), after.split('\n')];
  return old.length === lines.length ? lines.filter((line, i) => line !== old[i]).length : Number.NaN;
}

function scalarsOf(value: Value): Value[] {
  return value.form === 'scalar' ? [value] : [...value.members.values()].flatMap(scalarsOf);
}

const awkward = `a < b && "c" == 'd'`;

test('every shipped tree is drawn and saved byte for byte, and each attribute is a change of one line', async () => {
  const files = shipped(/\.xml$/);
  expect(files.length).toBeGreaterThan(70);
  for (const [name, text] of files) {
    const saved: string[] = [];
    const draft = opened(text, saved);
    for (const tree of treesOf(draft.xml.root)) expect(layOut(new Map(), tree).boxes, name).not.toEqual([]);
    for (const element of everyElement(draft.xml.root)) {
      for (const { name: key, value } of element.attributes.filter((one) => !one.value.includes('\n'))) {
        const edited = apply(text, setAttribute(text, element, key, awkward)).text;
        expect(changedLines(text, edited), `${name} ${key}`).toBe(1);
        expect(attributeOf(elementAt(parseXml(edited).root, element.path), key)).toBe(awkward);
        setField(draft, element.path, key, value);
      }
    }
    await draft.save();
    expect(saved, name).toEqual([text]);
  }
});

test('every shipped query is saved byte for byte, and each value is a change of one line', async () => {
  const files = shipped(/\.toml$/).filter(([, text]) => text.includes('[[queries]]'));
  expect(files.length).toBeGreaterThan(4);
  for (const [name, text] of files) {
    const saved: string[] = [];
    const draft = opened(text, saved);
    for (const { path, start, end } of scalarsOf(draft.toml.top)) {
      const edited = apply(text, setValue(text, draft.toml.top, path, quoted(awkward))).text;
      expect(changedLines(text, edited), `${name} ${path}`).toBe(1);
      expect(valueAt(parseToml(edited).top, path).text).toBe(awkward);
      expect(parseToml(apply(text, remove(text, draft.toml.top, path)).text).problem).toBeUndefined();
      draft.editToml((all, top) => setValue(all, top, path, text.slice(start, end)));
    }
    await draft.save();
    expect(saved, name).toEqual([text]);
  }
});

const lines = (...all: string[]) => all.join('\n');
const tree = lines(
  '<a>',
  '\t<b>',
  '\t\t<!-- Why. -->',
  "\t\t<c x='1' y='2'/>",
  '\t\t<d/> <!-- So. -->',
  '\t</b>',
  '\t<e/>',
  '</a>',
);

test('nodes take their neighbours’ indentation, and their comments move with them', () => {
  const draft = opened(tree);
  moveNode(draft, '/0/0', { path: '/1', where: 'inside' });
  paste(draft, '<f>\n\t<g/>\n</f>', { path: '/0/0', where: 'after' });
  draft.editXml('/0/1/0', (text, g) => [insert(text, g, 'around', '<h/>')]);
  expect(draft.text).toBe(
    "<a>\n\t<b>\n\t\t<d/> <!-- So. -->\n\t\t<f>\n\t\t\t<h>\n\t\t\t\t<g/>\n\t\t\t</h>\n\t\t</f>\n\t</b>\n\t<e>\n\t\t<!-- Why. -->\n\t\t<c x='1' y='2'/>\n\t</e>\n</a>",
  );
  expect(draft.selection.tag).toBe('h');
  for (let i = 0; i < 3; i++) draft.undo();
  expect(draft.text).toBe(tree);
});

test('a field that is emptied and typed anew keeps its place, and is undone at once', () => {
  const draft = opened(tree);
  for (const typed of ['', '3', '34']) setField(draft, '/0/0', 'x', typed);
  expect(draft.text).toBe(tree.replace("x='1'", "x='34'"));
  draft.undo();
  expect([draft.text, draft.canUndo]).toEqual([tree, false]);
});

test('wires and transitions follow a new name, and a wire loses only the strand that is cut', () => {
  const flow = opened('<FlowGraph><A name="a"/><A name="b"/><Wire from="a b" to="a.x b"/></FlowGraph>');
  setField(flow, '/0', 'name', 'c');
  flow.select('/2', ['b', 'b']);
  removeSelected(flow);
  addWire(flow, 'b', 'c.y');
  expect(flow.text).toContain('<Wire from="c" to="c.x b"/><Wire from="b" to="c.x"/><Wire from="b" to="c.y"/>');
  flow.select('/1');
  removeSelected(flow);
  expect(flow.text).toBe('<FlowGraph><A name="c"/><Wire from="c" to="c.x"/></FlowGraph>');

  const machine = opened('<root><StateMachine><State name="a"/><State name="b"/></StateMachine></root>');
  addTransition(machine, '/0/0', '/0/1');
  setField(machine, '/0/1', 'name', 'c');
  expect(machine.text).toContain('<State name="a"><Transition to="c"/></State><State name="c"/>');
});

test('a cut takes the comments that it copies, and a deletion leaves them', () => {
  for (const withComments of [true, false]) {
    const draft = opened(tree);
    draft.select('/0/0');
    removeSelected(draft, { withComments });
    expect(draft.text.includes('Why.')).toBe(!withComments);
  }
});

test('the ports of its own tree follow a key that is renamed, unless the name is taken', () => {
  const text = `<root><Blackboard><Key name="foe"/><Key name="fo"/></Blackboard>
    <BehaviorTree ID="A"><SubTree ID="B" a="{foe}" b="{foe.x}" c="{foes}" d="foe"/></BehaviorTree>
    <BehaviorTree ID="B"><Face target="{foe}"/></BehaviorTree></root>`;
  const draft = opened(text);
  setField(draft, '/0/0', 'name', 'fo');
  expect(draft.text).toBe(text.replace('"foe"', '"fo"'));
  for (const typed of ['', 'prey']) setField(draft, '/0/0', 'name', typed);
  expect(draft.text).toBe(text.replace('"foe"', '"prey"').replace('{foe}', '{prey}').replace('{foe.x}', '{prey.x}'));
});

test('a large machine opens folded, with the arrows between its states', () => {
  const machine = (waits: number) =>
    parseXml(`<BehaviorTree><StateMachine>
      <State name="a"><StateMachine>
        <State name="in"><Transition to="in"/><Transition to="b"/></State>
      </StateMachine></State>
      <State name="b"><Transition to="a"/>${'<Wait/>'.repeat(waits)}</State>
    </StateMachine></BehaviorTree>`).root;
  expect(firstFolds(machine(3)).size).toBe(0);
  const large = machine(30);
  const { boxes, joins } = layOut(new Map(), large, firstFolds(large));
  expect(boxes.map(({ fold }) => fold)).toEqual([undefined, undefined, 'closed', 'closed']);
  const arrows = joins.filter(({ kind }) => kind === 'transition');
  expect(arrows.map(({ from, to }) => from.title + to.title)).toEqual(['ab', 'ba']);
});

test('a mistake goes to the node that it names, of several on its line', () => {
  const mistake = { file: 'f', line: 2, severity: 'error', cause: "Wait needs the port 'seconds'" } as const;
  expect([...blame('f', '<a>\n<Sequence><Log/><Wait/></Sequence>\n</a>', [mistake]).keys()]).toEqual(['/0/1']);
});

test.each([
  ['[[q]]\nt = [\n  { a = 1 }, # Why.\n]\n', '[[q]]\nt = [\n  { a = 1 }, # Why.\n  { b = 2 },\n]\n'],
  ['[[q]]\nt = [{ a = 1 }]\n', '[[q]]\nt = [{ a = 1 }, { b = 2 }]\n'],
  ['[[q]]\n[[q.t]]\na = 1\n\n[[q]]\n', '[[q]]\n[[q.t]]\na = 1\n\n[[q.t]]\nb = 2\n\n[[q]]\n'],
])('a table joins a list in the list’s own form, and leaves no trace: %j', (before, after) => {
  expect(apply(before, addItem(before, parseToml(before).top, ['q', 0, 't'], ['b = 2'])).text).toBe(after);
  expect(apply(after, remove(after, parseToml(after).top, ['q', 0, 't', 1])).text).toBe(before);
});
