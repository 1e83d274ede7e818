// The fields of the selected node.
import { type ReactNode, useState } from 'react';
import type { Diagnostic, Port } from '../../link/answers.ts';
import type { Desk } from '../desk.ts';
import type { Draft } from '../draft.ts';
import { duplicate, isTree, removeSelected, setField, shift, shownTreeOf } from '../graph/commands.ts';
import {
  blackboardOf,
  dialectOf,
  infoOf,
  isSubtree,
  keysUsedIn,
  rootOf,
  statesAround,
  treesOf,
  typeOf,
} from '../graph/trees.ts';
import { attributeOf, childrenOf, contentOf, decode, type Element, everyElement } from '../text/xml.ts';
import { isName, setContent } from '../text/xml_edits.ts';
import { Causes, Row, rangeText } from './fields.tsx';

interface Props {
  desk: Desk;
  draft: Draft;
  node: Element;
  diagnostics?: Diagnostic[];
}

/** Any node of a native tree takes these. */
const hooks = '_skipIf _successIf _failureIf _while _onSuccess _onFailure _onHalted _post _cleanup'.split(' ');

/** Steps into the tree or the query that a node runs; null if it runs none. */
export function entranceOf(desk: Desk, draft: Draft, node: Element): (() => void) | null {
  const [wanted, id] = isSubtree(node)
    ? (['tree', attributeOf(node, 'ID')] as const)
    : (['query', node.tag === 'RunQuery' ? attributeOf(node, 'query') : ''] as const);
  return id ? () => void desk.stepInto(wanted, id, attributeOf(shownTreeOf(draft), 'ID') || draft.name) : null;
}

function keysOf(draft: Draft): string[] {
  const tree = shownTreeOf(draft);
  if (!tree) return [];
  const declared = childrenOf(blackboardOf(tree), 'Key').map((key) => attributeOf(key, 'name'));
  const used = everyElement(tree).flatMap((one) => keysUsedIn(one).map(({ name }) => name));
  return [...new Set(declared.length > 0 ? declared : used)].map((name) => `{${name}}`);
}

function namesFor({ desk: { listing, session, agentTables }, node }: Props, port: Port): string[] {
  const named = (all: Element[]): string[] => all.map((one) => attributeOf(one, 'name'));
  if (node.tag === 'Transition' && port.name === 'to') return named(statesAround(node));
  if (port.name === 'initial') return named(childrenOf(node, 'State'));
  if (port.refers_to === 'agent') return listing.agents;
  if (port.refers_to === 'template') return [...agentTables.keys()];
  if (port.refers_to === 'place') return session.stage?.markers.map(({ name }) => name) ?? [];
  if (port.refers_to === 'weapon') return session.stage?.weapons.map(({ name }) => name) ?? [];
  if (port.direction !== 'topic') return [];
  return everyElement(rootOf(node)).flatMap((one) => attributeOf(one, 'message') || attributeOf(one, 'on') || []);
}

function takesOf({ direction, types, range, choices }: Port): string {
  if (direction === 'expression' || direction === 'topic') return direction;
  const distinct = types.filter((one) => one !== 'integer' || !types.includes('number'));
  const type = types.length > 4 ? 'anything' : distinct.join(' or ');
  if (direction === 'key' || direction === 'out') return `a key to ${direction === 'out' ? 'write' : 'read'}: ${type}`;
  if (choices.length > 0 || type === 'bool') return '';
  return [type, rangeText(range), direction === 'in' && 'or a {key}'].filter(Boolean).join(', ');
}

function AddAttribute({ suggestions, onAdd }: { suggestions: string[]; onAdd: (name: string) => void }): ReactNode {
  const [name, setName] = useState('');
  return (
    <form
      className="line"
      onSubmit={(event) => {
        event.preventDefault();
        onAdd(name);
        setName('');
      }}
    >
      <input
        type="text"
        aria-label="Another attribute"
        placeholder="Another attribute"
        list="attribute-names"
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <datalist id="attribute-names">
        {suggestions.map((one) => (
          <option key={one} value={one} />
        ))}
      </datalist>
      <button type="submit" disabled={!isName(name)}>
        Add
      </button>
    </form>
  );
}

function Fields(props: Props): ReactNode {
  const { desk, draft, node, diagnostics = [] } = props;
  const info = infoOf(desk.nodes, node);
  const content = contentOf(draft.text, node);
  const ports = info?.ports.filter(({ name }) => !(content && name === 'code')) ?? [];
  const keys = keysOf(draft);
  const hasId = isSubtree(node) || (isTree(node) && dialectOf(node) === 'native');
  const hasName = !isTree(node) && node.tag !== 'Wire';
  // A field outlasts its attribute, which is gone while it is empty.
  const [kept, setKept] = useState(node.attributes.map(({ name }) => name));
  const known = [...ports.map(({ name }) => name), hasName && 'name', hasId && 'ID'];
  const others = [...new Set([...kept, ...node.attributes.map(({ name }) => name)])].filter(
    (name) => !known.includes(name),
  );
  const bound = (name: string) => ({
    label: name,
    value: attributeOf(node, name),
    isWrong: diagnostics.some(({ cause }) => cause.includes(`'${name}'`)),
    onChange: (value: string) => setField(draft, node.path, name, value),
    onDone: () => draft.endBurst(),
  });
  const ids = [...desk.drafts.values()].flatMap(({ kind, xml }) =>
    kind === 'behavior' ? treesOf(xml.root).flatMap((tree) => attributeOf(tree, 'ID') || []) : [],
  );
  const written = content ? draft.text.slice(content.start, content.end) : '';
  return (
    <>
      {hasId && <Row {...bound('ID')} isRequired suggestions={isSubtree(node) ? ids : []} />}
      {hasName && <Row {...bound('name')} />}
      {ports.map((port) => {
        const fixed = port.types.join() === 'bool' ? ['true', 'false'] : port.choices;
        const takesKey = ['in', 'key', 'out'].includes(port.direction);
        const isChosen = fixed.length > 0 && ['constant', 'in'].includes(port.direction);
        return (
          <Row
            key={port.name}
            {...bound(port.name)}
            help={port.help}
            takes={takesOf(port)}
            fallback={port.default}
            isRequired={port.required}
            isNumber={port.direction === 'constant' && /^(number|integer)$/.test(port.types.join())}
            choices={isChosen ? [...fixed, ...(takesKey ? keys : [])] : []}
            suggestions={[...namesFor(props, port), ...(takesKey ? keys : [])]}
          />
        );
      })}
      {content && (
        <Row
          {...bound('code')}
          value={content.isRaw ? written : decode(written)}
          onChange={(value) => draft.editXml(node.path, (text, one) => setContent(text, one, value), 'content')}
        />
      )}
      {others.map((name) => (
        <Row key={name} {...bound(name)} suggestions={keys} />
      ))}
      <AddAttribute
        suggestions={dialectOf(node) !== 'native' ? [] : isSubtree(node) ? ['_autoremap', ...hooks] : hooks}
        onAdd={(name) => setKept([...kept, name])}
      />
    </>
  );
}

export function NodeForm(props: Props): ReactNode {
  const { desk, draft, node, diagnostics } = props;
  const enter = entranceOf(desk, draft, node);
  const isOrdered = !isTree(node) && (dialectOf(node) !== 'flow' || node.tag === 'Wire');
  const deeds: [name: string, hint: string, deed: (() => void) | false | null][] = [
    ['Step in', 'Double click', enter],
    ['Earlier', 'Alt+↑', isOrdered && (() => shift(draft, -1))],
    ['Later', 'Alt+↓', isOrdered && (() => shift(draft, 1))],
    ['Duplicate', 'Ctrl+D', !isTree(node) && node.tag !== 'Wire' && (() => duplicate(draft))],
    ['Delete', 'Delete', node.parent && (() => removeSelected(draft))],
  ];
  return (
    <>
      <h2>{typeOf(node)}</h2>
      <p className="dim">{infoOf(desk.nodes, node)?.help}</p>
      {node.comments.map(({ start, end }) => (
        <p key={start} className="remark">
          {draft.text.slice(start + '<!--'.length, end - '-->'.length)}
        </p>
      ))}
      <div className="line wraps">
        {deeds.map(
          ([name, hint, deed]) =>
            deed && (
              <button key={name} type="button" title={hint} onClick={deed}>
                {name}
              </button>
            ),
        )}
      </div>
      <Fields key={`${draft.name} ${node.path} ${node.tag}`} {...props} />
      <Causes diagnostics={diagnostics} />
    </>
  );
}
