// What the elements of a behaviour's file mean: its trees, its blackboards, and the type of each node.
import type { Diagnostic, NodeInfo } from '../../link/answers.ts';
import { attributeOf, childrenOf, type Element, everyElement, parseXml } from '../text/xml.ts';

export type Dialect = 'native' | 'cry' | 'flow';
export type Registry = ReadonlyMap<string, NodeInfo>;

const genericTags = new Set(['Action', 'Condition', 'Decorator', 'Control']);

export function rootOf(element: Element): Element {
  return element.parent ? rootOf(element.parent) : element;
}

export function dialectOf(element: Element): Dialect {
  const { tag } = rootOf(element);
  return tag === 'FlowGraph' ? 'flow' : tag === 'root' ? 'native' : 'cry';
}

/** Any file but a native one is drawn whole. */
export function treesOf(root: Element | null): Element[] {
  return !root ? [] : root.tag === 'root' ? childrenOf(root, 'BehaviorTree') : [root];
}

export function stemOf(file: string): string {
  return file.replace(/^.*\/|\.[^.]*$/g, '');
}

export function treeIdOf(file: string, tree: Element): string {
  return attributeOf(tree, 'ID') || stemOf(file);
}

export function isSubtree({ tag }: Element): boolean {
  return tag === 'SubTree' || tag === 'SubTreePlus';
}

export function mainTreeOf(root: Element): Element | undefined {
  const trees = treesOf(root);
  const used = new Set(everyElement(root).flatMap((one) => attributeOf(one, isSubtree(one) ? 'ID' : '_cleanup')));
  const named = trees.find((tree) => attributeOf(tree, 'ID') === attributeOf(root, 'main_tree_to_execute'));
  return named ?? trees.find((tree) => !used.has(attributeOf(tree, 'ID'))) ?? trees[0];
}

export function blackboardOf(tree: Element): Element | undefined {
  const isMain = tree === mainTreeOf(rootOf(tree));
  const isOwn = (board: Element): boolean =>
    attributeOf(board, 'tree') ? attributeOf(board, 'tree') === attributeOf(tree, 'ID') : isMain;
  return childrenOf(tree, 'Blackboard')[0] ?? childrenOf(tree.parent, 'Blackboard').find(isOwn);
}

/** The names of the files that one includes. */
export function includesOf(file: string, root: Element | null): string[] {
  return childrenOf(root, 'include').map((include) => {
    const steps = file.split('/').slice(0, -1);
    for (const step of attributeOf(include, 'path').split(/[/\\]/)) {
      if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
      else if (step !== '.') steps.push(step);
    }
    return steps.join('/');
  });
}

/** How `from` names the file `to`. */
export function relativePath(from: string, to: string): string {
  const [folders, steps] = [from.split('/').slice(0, -1), to.split('/')];
  while (folders.length > 0 && folders[0] === steps[0]) for (const list of [folders, steps]) list.shift();
  return [...folders.map(() => '..'), ...steps].join('/');
}

export function typeOf(element: Element): string {
  return (genericTags.has(element.tag) && attributeOf(element, 'ID')) || element.tag;
}

export function infoOf(nodes: Registry, element: Element): NodeInfo | undefined {
  const [type, dialect] = [typeOf(element), dialectOf(element)];
  if (dialect === 'flow') return nodes.get(`flow.${type}`) ?? (type === 'Wire' ? nodes.get(type) : undefined);
  const native = nodes.get(type);
  if (dialect === 'native') return native;
  // CryEngine's Wait, say, has the name of a native node and other ports.
  const isPort = (name: string): boolean => name === 'name' || !!native?.ports.some((port) => port.name === name);
  return nodes.get(`cry.${type}`) ?? (element.attributes.every(({ name }) => isPort(name)) ? native : undefined);
}

export function holdsNodes({ kind, name }: NodeInfo): boolean {
  return ['composite', 'decorator', 'service'].includes(kind) && name !== 'SubTree' && name !== 'RunTree';
}

/** An unknown element may hold anything. */
export function takesChildren(nodes: Registry, element: Element): boolean {
  const info = infoOf(nodes, element);
  return element.children.length > 0 || (info ? holdsNodes(info) : !isSubtree(element));
}

export function keysUsedIn(element: Element): { name: string; port: string }[] {
  return element.attributes.flatMap(({ name, value }) => {
    const key = /^\{([^@{}][^{}]*)\}$/.exec(value.trim())?.[1];
    return key ? [{ name: key === '=' ? name : key, port: name }] : [];
  });
}

function machineOf(element: Element): Element | null {
  return !element.parent || element.parent.tag === 'StateMachine' ? element.parent : machineOf(element.parent);
}

/** Those that a Transition can name, the nearest machine's first. */
export function statesAround(element: Element): Element[] {
  const machine = machineOf(element);
  return machine ? [...childrenOf(machine, 'State'), ...statesAround(machine)] : [];
}

export function targetOf(transition: Element): Element | undefined {
  const [first, ...inner] = attributeOf(transition, 'to').split('/');
  const named = (name?: string) => (one: Element) => one.tag === 'State' && attributeOf(one, 'name') === name;
  return inner.reduce(
    (state, name) => state && everyElement(state).slice(1).find(named(name)),
    statesAround(transition).find(named(first)),
  );
}

export function unusedName(wanted: string, taken: string[]): string {
  const stem = wanted.replace(/\d+$/, '');
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${stem}${number}`;
  return name;
}

/** By the path of an element. Of several on a diagnostic's line, it goes to the one that it says most about. */
export function blame(file: string, text: string, diagnostics: Diagnostic[]): Map<string, Diagnostic[]> {
  const blamed = new Map<string, Diagnostic[]>();
  const { root } = diagnostics.length > 0 ? parseXml(text) : { root: null };
  if (!root) return blamed;
  const all = everyElement(root);
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1), text.length + 1];
  for (const diagnostic of diagnostics.filter((one) => one.file === file && one.line > 0)) {
    const [start = 0, end = 0] = starts.slice(diagnostic.line - 1);
    const words = new Set(diagnostic.cause.split(/\W+/));
    const fit = (one: Element): number =>
      2 * Number(words.has(typeOf(one))) +
      one.attributes.filter(({ name }) => words.has(name)).length +
      2 * one.attributes.filter(({ value }) => diagnostic.cause.includes(`'${value.replace(/[{}]/g, '')}'`)).length;
    const onLine = all.filter((one) => one.start < end && (one.inner?.start ?? one.end) > start);
    const element =
      onLine.sort((a, b) => fit(b) - fit(a))[0] ?? all.findLast((one) => one.start < end && one.end > start);
    if (element) blamed.set(element.path, [...(blamed.get(element.path) ?? []), diagnostic]);
  }
  return blamed;
}
