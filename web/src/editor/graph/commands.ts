// What a person does to nodes, as edits of the text.
import type { NodeInfo } from '../../link/answers.ts';
import type { Draft } from '../draft.ts';
import { apply, removal, type Splice } from '../text/splice.ts';
import { attributeOf, childrenOf, type Element, elementAt, everyElement, parseXml } from '../text/xml.ts';
import { extentOf, insert, markup, move, setAttribute, snippetOf, type Where } from '../text/xml_edits.ts';
import {
  blackboardOf,
  dialectOf,
  infoOf,
  keysUsedIn,
  mainTreeOf,
  type Registry,
  rootOf,
  takesChildren,
  targetOf,
  treesOf,
  unusedName,
} from './trees.ts';
import { connect, disconnect, flowNodesOf, rewire } from './wires.ts';

export interface Spot {
  path: string;
  where: Where;
}

export function shownTreeOf(draft: Draft): Element | undefined {
  const { root } = draft.xml;
  return root ? (treesOf(root)[draft.part ?? -1] ?? mainTreeOf(root)) : undefined;
}

export function isTree(element: Element): boolean {
  return treesOf(rootOf(element)).includes(element);
}

function namesIn(elements: Element[]): string[] {
  return elements.map((one) => attributeOf(one, 'name'));
}

export function tagOf({ name }: NodeInfo): string {
  return name.replace(/^(flow|cry)\./, '');
}

/** Where a node goes that is added with no drag: into the selected one if that has room, or else after it. */
export function nextSpot(draft: Draft, nodes: Registry): Spot | null {
  const tree = shownTreeOf(draft);
  if (!tree) return null;
  if (dialectOf(tree) === 'flow') return { path: tree.path, where: 'inside' };
  const selected = draft.selection ?? tree;
  const at =
    (isTree(selected) && selected.children.find((one) => infoOf(nodes, one)?.kind === 'composite')) || selected;
  const kind = infoOf(nodes, at)?.kind;
  const isFull = (kind === 'decorator' || kind === 'service') && at.children.length > 0;
  return { path: at.path, where: isTree(at) || (takesChildren(nodes, at) && !isFull) ? 'inside' : 'after' };
}

export function addNode(draft: Draft, info: NodeInfo, { path, where }: Spot): void {
  draft.editXml(path, (text, target) => {
    const tag = tagOf(info);
    const wanted = info.kind === 'flow' ? tag.toLowerCase() : info.help.includes('needs a name') ? `${tag}1` : '';
    const name = wanted && unusedName(wanted, namesIn(everyElement(rootOf(target))));
    const snippet = markup(tag, name ? { name } : {});
    // It stands beside the root node, wherever it is dropped.
    const tree = treesOf(rootOf(target)).find(({ start, end }) => start <= target.start && target.end <= end);
    return [tag === 'On' && tree ? insert(text, tree, 'inside', snippet) : insert(text, target, where, snippet)];
  });
}

/** Returns whether it is XML. A node of a flow graph gets a name that is free. */
export function paste(draft: Draft, copied: string, { path, where }: Spot): boolean {
  const holder = `<all>${copied.replaceAll('\r\n', '\n').trim()}</all>`;
  const pasted = parseXml(holder).root?.children ?? [];
  if (pasted.length === 0) return false;
  draft.editXml(path, (text, target) => {
    const taken = namesIn(rootOf(target).children);
    const renames = (dialectOf(target) === 'flow' ? pasted : []).flatMap((node) => {
      const name = attributeOf(node, 'name');
      return name ? setAttribute(holder, node, 'name', unusedName(name, taken)) : [];
    });
    return [insert(text, target, where, apply(holder, renames).text.slice('<all>'.length, -'</all>'.length))];
  });
  return true;
}

export function duplicate(draft: Draft): void {
  const node = draft.selection;
  if (node && !isTree(node)) paste(draft, snippetOf(draft.text, node), { path: node.path, where: 'after' });
}

export function moveNode(draft: Draft, from: string, { path, where }: Spot): void {
  draft.editXml(from, (text, node) => {
    const target = elementAt(rootOf(node), path);
    return target ? move(text, node, target, where) : [];
  });
}

/** One place among its siblings. */
export function shift(draft: Draft, places: -1 | 1): void {
  const node = draft.selection;
  const neighbour = node?.parent?.children[node.parent.children.indexOf(node) + places];
  if (node && neighbour && !isTree(node))
    moveNode(draft, node.path, { path: neighbour.path, where: places < 0 ? 'before' : 'after' });
}

/** A cut takes the comments, since the clipboard has them. */
export function removeSelected(draft: Draft, { withComments = false } = {}): void {
  const { selection, strand } = draft;
  if (!selection?.parent) return;
  const isFlow = dialectOf(selection) === 'flow';
  const next = isFlow || isTree(selection) ? null : selection.parent.path;
  draft.editXml(selection.path, (text, node) => {
    if (strand) return disconnect(text, node, ...strand);
    const range = withComments ? extentOf(text, node) : node;
    return [removal(text, range), ...(isFlow && node.tag !== 'Wire' ? rewire(text, node, null) : [])];
  });
  draft.select(next);
}

/** In the ports of the tree that declares it. Expressions are left for the check to point at. */
function renameKey(text: string, key: Element, name: string): Splice[] {
  const old = attributeOf(key, 'name');
  const tree = treesOf(rootOf(key)).find((one) => blackboardOf(one) === key.parent);
  if (!tree || !/^\w+$/.test(name) || namesIn(childrenOf(key.parent, 'Key')).includes(name)) return [];
  return everyElement(tree).flatMap((node) =>
    keysUsedIn(node)
      .filter((use) => use.name.split('.')[0] === old)
      .flatMap((use) => setAttribute(text, node, use.port, `{${name}${use.name.slice(old.length)}}`)),
  );
}

/** The wires, transitions or ports that name it follow. */
function rename(text: string, node: Element, name: string): Splice[] {
  const root = rootOf(node);
  if (node.tag === 'Key') return name === attributeOf(node, 'name') ? [] : renameKey(text, node, name);
  if (dialectOf(node) === 'flow') {
    const isTaken = namesIn(flowNodesOf(root)).includes(name);
    return isTaken || /[\s.]/.test(name) ? [] : rewire(text, node, name);
  }
  if (node.tag !== 'State') return [];
  const old = attributeOf(node, 'name');
  const leading = everyElement(root).filter((one) => one.tag === 'Transition' && targetOf(one) === node);
  const isInitial = node.parent && attributeOf(node.parent, 'initial') === old;
  return [
    ...leading.flatMap((one) =>
      setAttribute(
        text,
        one,
        'to',
        attributeOf(one, 'to').replace(/[^/]*$/, () => name),
      ),
    ),
    ...(node.parent && isInitial ? setAttribute(text, node.parent, 'initial', name) : []),
  ];
}

/** An empty value takes the attribute away. */
export function setField(draft: Draft, path: string, name: string, value: string): void {
  const edit = (text: string, node: Element): Splice[] => [
    ...setAttribute(text, node, name, value === '' ? null : value),
    ...(name === 'name' && value && attributeOf(node, 'name') ? rename(text, node, value) : []),
  ];
  draft.editXml(path, edit, `${path} ${name}`);
}

export function addTransition(draft: Draft, from: string, to: string): void {
  draft.editXml(from, (text, state) => {
    const snippet = markup('Transition', { to: attributeOf(elementAt(rootOf(state), to), 'name') });
    const [holder] = childrenOf(state, 'Transitions');
    const [last, first] = [childrenOf(state, 'Transition').at(-1), state.children[0]];
    if (holder) return [insert(text, holder, 'inside', snippet)];
    if (last) return [insert(text, last, 'after', snippet)];
    const whole = dialectOf(state) === 'cry' ? `<Transitions>${snippet}</Transitions>` : snippet;
    return [insert(text, first ?? state, first ? 'before' : 'inside', whole)];
  });
}

export function addWire(draft: Draft, from: string, to: string): void {
  draft.editXml('', (text, graph) => connect(text, graph, from, to));
}

/** The main tree stays the main one, though the new one is not used yet. */
export function addTree(draft: Draft): void {
  const trees = treesOf(draft.xml.root);
  draft.editXml('', (text, root) => {
    const ID = unusedName(
      'Subtree',
      trees.map((tree) => attributeOf(tree, 'ID')),
    );
    const main = attributeOf(mainTreeOf(root), 'ID');
    const last = treesOf(root).at(-1);
    return [
      ...(main ? setAttribute(text, root, 'main_tree_to_execute', main) : []),
      insert(text, last ?? root, last ? 'after' : 'inside', markup('BehaviorTree', { ID })),
    ];
  });
  draft.part = trees.length;
  draft.select(draft.selected);
}
