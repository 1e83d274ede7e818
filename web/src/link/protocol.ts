// What the server says and is told. src/inspect/frames and src/inspect/server/orders.h have the other side.

export type Point = [x: number, y: number, z: number];
/** An array in the tail of a packet. */
export type Slice = [first: number, count: number];

export interface Offer {
  name: string;
  summary: string;
  modes: string[];
  /** The usual one is in the middle. */
  difficulties: string[];
}

export interface Weapon {
  name: string;
  pellets: number;
  magazine: number;
  range: number;
  speed: number;
  reload: number;
}

export interface StageFacts {
  title: string;
  game: string;
  tick_rate: number;
  has_player: boolean;
  is_recording: boolean;
  /** Whether the hour matters, as it does in a living world. */
  has_calendar: boolean;
  has_nights: boolean;
  phases: string[];
  weapons: Weapon[];
  markers: { name: string; position: Point }[];
  materials: string[];
}

export interface TreeNode {
  /** It outlasts most edits of the file. */
  id: number;
  type: string;
  label: string;
  ports: string;
  kind: string;
  parent: number;
  file: string;
  line: number;
  watches: number[];
  inputs: string[];
  outputs: string[];
}

export interface Tree {
  id: string;
  name: string;
  is_flow_graph: boolean;
  nodes: TreeNode[];
  keys: { name: string; type: string; choices: string[] }[];
  wires: { from: number; output: number; to: number; input: number }[];
}

export interface Member {
  name: string;
  team: string;
  radius: number;
  height: number;
  sight_range: number;
  field_of_view: number;
  flies: boolean;
  /** What was rolled for one of a wave. */
  traits: Row[];
}

export interface Happening {
  type: string;
  agent: string;
  other: string;
  text: string;
  position: Point;
  end: Point;
  amount: number;
  /** A hit's zone, or a move's name. */
  detail: string;
}

export interface Thing {
  kind: 'pickup' | 'prop' | 'projectile';
  /** Of a projectile, the effect that it carries. */
  name: string;
  detail: string;
  position: Point;
  velocity: Point;
}

export interface Blade {
  agent: string;
  grip: Point;
  tip: Point;
  /** Empty between moves, as are its kind and phase. */
  move: string;
  kind: string;
  phase: '' | 'wind_up' | 'active' | 'recovery';
  /** Through that phase. */
  progress: number;
  lives: number;
  max_lives: number;
  cooldowns: { kind: string; spent_at: number; ready_at: number }[];
}

export interface Shape {
  kind: 'trigger' | 'occluder' | 'sector' | 'sound_barrier' | 'obstacle' | 'link' | 'one_way_link' | 'closed_link';
  name: string;
  points: Point[];
  radius: number;
  height: number;
}

export interface Row {
  depth: number;
  name: string;
  value: string;
}

export interface Rank {
  name: string;
  team: string;
  kills: number;
  deaths: number;
  streak: number;
  best_streak: number;
}

export interface Standing {
  ranks: Rank[];
  figures: Row[];
  notice: string;
  is_over: boolean;
}

export interface Move {
  kind: 'entered' | 'succeeded' | 'failed' | 'skipped' | 'aborted' | 'pulsed';
  node: number;
  /** The node that aborted it, or a pulse's wire. */
  other: number;
  agent: string;
  value: string;
}

export interface Contact {
  target: string;
  position: Point;
  sense: string;
  attitude: string;
  is_visible: boolean;
  is_attended: boolean;
  sensed_at: number;
  forget_at: number;
  awareness: number;
}

export interface QueryPoint {
  position: Point;
  score: number;
  is_picked: boolean;
  dropped_by: number;
  values: (number | null)[];
  parts: number[];
}

export interface Query {
  name: string;
  tick: number;
  option: number;
  point_count: number;
  dropped_count: number;
  tests: { title: string; weight: number }[];
  points: QueryPoint[];
}

/** What overlays draw. A flow graph has only its name. */
export interface Outlook {
  name: string;
  memory?: { contacts: Contact[]; noise: { position: Point; source: string; tick: number } | null } | null;
  look?: { target: string; from: Point; to: Point; fraction: number }[] | null;
  travel?: { status: string; hindrance: string; way: Point; path: Point[] } | null;
}

export const details = ['full', 'simplified', 'dormant'] as const;

export interface Belief {
  deed: string;
  doer: string;
  victim: string;
  suspect: string;
  source: 'seen' | 'inferred' | 'told' | 'heard' | 'suffered';
  teller: string;
  tick: number;
  has_shouted: boolean;
  has_reported: boolean;
  is_dismissed: boolean;
}

export interface Life {
  detail: (typeof details)[number];
  ties: { name: string; other: string; value: number; is_incoming: boolean }[];
  tie_count: number;
  routine: string;
  day: { at: number; activity: string; place: string; days: number[]; is_current: boolean }[];
  beliefs: Belief[];
}

/** A claim on a smart object, and the tree that came with it. */
export interface Loan {
  object: string;
  behavior: string;
  place: number;
  spot: Point;
  since: number;
  is_occupying: boolean;
  is_paused: boolean;
  tree: string;
  running: number[];
}

/** A smart object. */
export interface Fixture {
  name: string;
  kind: string;
  inside: string;
  position: Point;
  facing: Point;
  radius: number;
  is_door: boolean;
  behaviors: string[];
  places: Point[];
}

/** fixtures.ts unpacks it. */
export interface Usage {
  fixture: number;
  count: number;
  taken: number;
  users: number[];
}

export interface Census {
  troubles: { agent: string; trouble: string }[];
  trouble_count: number;
  /** In the order of `details`. */
  counts: number[];
  corner: Point;
  /** Of the map; 0 in a world with no levels of detail. */
  width: number;
  /** census.ts unpacks them. */
  dots: number[];
}

export interface CalendarDate {
  /** From 0. */
  day: number;
  hour: number;
  daylight: number;
}

export interface Mind extends Outlook {
  life?: Life | null;
  loans?: Loan[] | null;
  tree: string;
  running: number[];
  trace: Move[];
  keys: string[];
  states: Row[];
  query?: Query | null;
  everything?: Row[] | null;
}

export interface Moment {
  frame: number;
  tick: number;
  tree: string;
  was_running: number[];
  running: number[];
  trace: Move[];
  keys: string[];
  changes: { key: number; before: string }[];
  states: Row[];
  happenings: Happening[];
  query: Query | null;
}

export interface Halt {
  agent: string;
  node: number;
  frame: number;
}

export interface Pace {
  is_paused: boolean;
  speed: number;
  halt: Halt | null;
}

/** A message leaves out those of these that the last one had too. */
export interface FrameParts {
  cast: Member[];
  states: string[];
  things: Thing[];
  blades: Blade[];
  afflictions: { agent: string; effect: string }[];
  shapes: Shape[];
  flows: string[];
  standing: Standing;
  census: Census;
  fixtures: Fixture[];
  usage: Usage[];
  open_doors: number[];
  player: { loaded: number; spare: number | null; is_reloading: boolean; respawn_tick: number | null };
}

export interface FrameFacts {
  index: number;
  range: [begin: number, end: number];
  tick: number;
  date: CalendarDate;
  /** How many agents are too far away to be of the cast. */
  left_out: number;
  /** False after a jump, across which nothing is told or interpolated. */
  goes_on: boolean;
  halt: Halt | null;
  happenings: Happening[];
  phase_times: number[];
  minds: Outlook[];
}

export interface Area {
  name: string;
  cost: number;
  closed: boolean;
}

export interface HistoryMessage {
  name: string;
  range: [begin: number, end: number];
  is_anew: boolean;
  moments: Moment[];
}

export type FrameMessage = FrameFacts & Partial<FrameParts> & { poses: Slice; mind?: Partial<Mind> };

export type Message =
  | { type: 'menu'; offers: Offer[]; has_workbench: boolean; opens: string }
  | { type: 'answer'; id: number; json: string }
  | ({ type: 'pace' } & Pace)
  | { type: 'notice'; text: string; is_error: boolean }
  | ({ type: 'stage'; vertices: Slice; indices: Slice; material_of: Slice } & StageFacts)
  | {
      type: 'navmesh';
      areas: Area[];
      shapes: Shape[];
      bounds: [Point, Point];
      corners: Slice;
      area_of: Slice;
      walls: Slice;
      seams: Slice;
    }
  | ({ type: 'tree' } & Tree)
  | ({ type: 'history' } & HistoryMessage)
  | ({ type: 'frame' } & FrameMessage);

export interface Input {
  forward: number;
  right: number;
  look: Point;
  crouch: boolean;
  fire: boolean;
  reload: boolean;
  jump: boolean;
  next_weapon: boolean;
  use: boolean;
  special: boolean;
  block: boolean;
}

export interface Breakpoint {
  /** A node's id. */
  node: number;
  /** Only for the page. */
  title: string;
  /** Empty: any. */
  agent: string;
}

export type Order =
  | { type: 'ack' }
  | { type: 'ask'; id: number; topic: string; words: string[] }
  | { type: 'pace'; is_paused?: boolean; speed: number; steps?: number }
  | { type: 'seek'; frame: number | null; is_playing: boolean }
  | { type: 'watch'; name: string; wants_minds: boolean; wants_navmesh: boolean; focus: Point | null }
  | { type: 'breakpoints'; all: Breakpoint[] }
  | { type: 'edit'; edit: { entity: string; key: string; text: string } }
  | { type: 'input'; input: Input | null; is_playing: boolean }
  | { type: 'choose'; choice: { offer: number; mode: number; difficulty: number } };

export const playerName = 'player';
