// All that the page knows, and all that it asks of the server.

import { recall, remember } from './bookmark.ts';
import { Connection, type LinkState } from './connection.ts';
import { completeFrame, type Frame } from './frame.ts';
import type { Packet } from './packet.ts';
import { Playhead } from './playhead.ts';
import type {
  Area,
  Breakpoint,
  FrameMessage,
  HistoryMessage,
  Moment,
  Offer,
  Order,
  Point,
  Shape,
  StageFacts,
  Tree,
} from './protocol.ts';
import { Questions } from './questions.ts';
import { Transport } from './transport.ts';

export interface Stage extends StageFacts {
  vertices: Float32Array;
  indices: Uint32Array;
  materialOf: Uint32Array;
}

export interface Navmesh {
  areas: Area[];
  shapes: Shape[];
  bounds: [Point, Point];
  /** Nine numbers for each triangle. */
  corners: Float32Array;
  areaOf: Uint32Array;
  /** The edges of polygons, as six numbers each. */
  walls: Float32Array;
  seams: Float32Array;
}

export interface Notice {
  id: number;
  text: string;
  isError: boolean;
}

export const overlayNames = [
  'navmesh',
  'areas',
  'links',
  'paths',
  'avoidance',
  'sight',
  'noises',
  'sectors',
  'memory',
  'query',
  'objects',
] as const;
export type Overlay = (typeof overlayNames)[number];

/** `play` is in first person; the other two have a free camera. */
export type View = 'play' | 'watch' | 'inspect';

const noticeMilliseconds = 4000;
const mostNotices = 4;

export class Session {
  link: LinkState = 'connecting';
  offers: Offer[] = [];
  /** Whether the host answers the editor's questions. */
  hasWorkbench = false;
  /** The file in which the host wants the editor to start; empty if none. */
  opens = '';
  /** By the name of an offer, the difficulty that the person has picked. */
  readonly difficulties = new Map<string, number>();
  stage: Stage | null = null;
  navmesh: Navmesh | null = null;
  /** The newest. */
  frame: Frame | null = null;
  readonly trees = new Map<string, Tree>();
  /** Of the selected one, the oldest first. It can reach beyond the frame. */
  history: Moment[] = [];
  notices: Notice[] = [];

  view: View = 'watch';
  isMenuOpen = true;
  /** The editor takes the place of the inspector's panels. It needs no stage. */
  isEditing = false;
  /** Is asked before another game replaces this one, whose files the editor may have open. */
  mayChangeGame = (): boolean => true;
  isLoading = false;
  /** The name of an agent, a smart object or a flow graph. */
  selected = '';
  breakpoints: Breakpoint[] = [];
  overlays: ReadonlySet<Overlay> = new Set<Overlay>(['paths', 'sight', 'memory', 'query']);
  /** Whether overlays are drawn for all whose minds are kept, and not only the selected one. */
  showsEveryone = false;
  /** Whether the player's bot plays while the person inspects. */
  hasAutopilot = false;
  isFollowing = true;
  isCutAway = false;

  readonly playhead = new Playhead();
  readonly transport = new Transport(this);
  readonly questions = new Questions(this);
  private readonly connection = new Connection(
    (packet) => this.receive(packet),
    (state) => this.changeLink(state),
  );
  private readonly listeners = new Set<() => void>();
  private focus: Point | null = null;
  private isResuming = false;
  private revision = 0;
  private noticeCount = 0;

  start(): void {
    addEventListener('beforeunload', () => remember(this));
    this.connection.open();
  }

  send(order: Order): void {
    this.connection.send(order);
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  readonly snapshot = (): number => this.revision;

  changed(): void {
    this.revision++;
    for (const listener of this.listeners) listener();
  }

  /** Changes what the person has chosen. */
  set(
    choices: Partial<
      Pick<
        Session,
        | 'view'
        | 'isMenuOpen'
        | 'isEditing'
        | 'selected'
        | 'overlays'
        | 'showsEveryone'
        | 'hasAutopilot'
        | 'isFollowing'
        | 'isCutAway'
      >
    >,
  ): void {
    if (choices.selected !== undefined && choices.selected !== this.selected) this.history = [];
    Object.assign(this, choices);
    if (this.view !== 'inspect') this.isEditing = false;
    this.sendWatch();
    this.changed();
  }

  /** The selected one's, if the newest frame has it. */
  get mind(): Frame['mind'] {
    return this.frame?.mind?.name === this.selected ? this.frame.mind : null;
  }

  get canPlay(): boolean {
    return this.stage?.has_player === true && !this.stage.is_recording;
  }

  lookAt(point: Point): void {
    if (this.focus && Math.hypot(point[0] - this.focus[0], point[2] - this.focus[2]) < 4) return;
    this.focus = point;
    this.sendWatch();
  }

  difficultyOf({ name, difficulties }: Offer): number {
    return this.difficulties.get(name) ?? Math.floor(difficulties.length / 2);
  }

  choose(offer: Offer, mode: number): void {
    if (this.offers.length > 1 && offer.name !== this.stage?.game && !this.mayChangeGame()) return;
    this.isEditing = false;
    this.isLoading = true;
    this.send({
      type: 'choose',
      choice: { offer: this.offers.indexOf(offer), mode, difficulty: this.difficultyOf(offer) },
    });
    this.changed();
  }

  setBreakpoints(all: Breakpoint[]): void {
    this.breakpoints = all;
    this.send({ type: 'breakpoints', all });
    this.changed();
  }

  /** An error stays until it is dismissed, or the next notice that is none. */
  tell(text: string, isError = false): void {
    const id = this.noticeCount++;
    const kept = this.notices.filter((notice) => notice.text !== text && (isError || !notice.isError));
    this.notices = [...kept.slice(1 - mostNotices), { id, text, isError }];
    if (!isError) setTimeout(() => this.dismiss(id), noticeMilliseconds);
    this.changed();
  }

  dismiss(id: number): void {
    this.notices = this.notices.filter((notice) => notice.id !== id);
    this.changed();
  }

  dismissErrors(): void {
    this.notices = this.notices.filter((notice) => !notice.isError);
  }

  private sendWatch(): void {
    const isInspecting = this.view === 'inspect';
    this.send({
      type: 'watch',
      name: this.selected,
      wants_minds: isInspecting && this.showsEveryone,
      wants_navmesh: isInspecting && (this.overlays.has('navmesh') || this.overlays.has('areas')),
      focus: this.focus,
    });
  }

  private changeLink(state: LinkState): void {
    this.link = state;
    if (state === 'open') {
      this.isResuming = this.stage !== null;
      this.isLoading = false;
      this.sendWatch();
      this.send({ type: 'breakpoints', all: this.breakpoints });
      if (this.isResuming) this.transport.restore();
    } else {
      this.questions.abandon();
    }
    this.changed();
  }

  private receive(packet: Packet): void {
    const message = packet.message;
    switch (message.type) {
      case 'menu':
        this.offers = message.offers;
        this.hasWorkbench = message.has_workbench;
        if (message.opens && !this.opens) this.set({ view: 'inspect', isEditing: true, isMenuOpen: false });
        this.opens ||= message.opens;
        break;
      case 'answer':
        this.questions.take(message.id, message.json);
        return;
      case 'pace':
        this.transport.takePace(message);
        break;
      case 'notice':
        this.isLoading = false;
        this.tell(message.text, message.is_error);
        break;
      case 'stage':
        this.takeStage({
          ...message,
          vertices: packet.floats(message.vertices),
          indices: packet.integers(message.indices),
          materialOf: packet.integers(message.material_of),
        });
        break;
      case 'navmesh':
        this.navmesh = {
          ...message,
          corners: packet.floats(message.corners),
          areaOf: packet.integers(message.area_of),
          walls: packet.floats(message.walls),
          seams: packet.floats(message.seams),
        };
        break;
      case 'tree':
        this.trees.set(message.id, message);
        break;
      case 'history':
        this.takeHistory(message);
        break;
      case 'frame':
        this.takeFrame(message, packet.floats(message.poses));
        break;
    }
    this.changed();
  }

  private takeStage(stage: Stage): void {
    this.frame = null;
    this.playhead.clear();
    if (this.isResuming && this.stage?.title === stage.title && this.stage.has_player === stage.has_player) {
      this.isResuming = false;
      return;
    }
    const isMatch = !stage.is_recording && (stage.has_player || this.offers.length > 0);
    const kept = this.stage ? null : recall(stage.title);
    if (this.stage) this.dismissErrors();
    this.stage = stage;
    this.navmesh = null;
    this.isResuming = this.isLoading = false;
    this.transport.reset();
    if (this.isEditing) return;
    const plainView = isMatch && stage.game !== '' ? 'watch' : 'inspect';
    this.set({ view: this.canPlay ? 'play' : plainView, isMenuOpen: isMatch, selected: '' });
    if (!kept) return;
    this.set({ view: 'inspect', isMenuOpen: false, selected: kept.selected, overlays: new Set(kept.overlays) });
    this.setBreakpoints(kept.breakpoints);
  }

  private takeHistory({ name, range, is_anew, moments }: HistoryMessage): void {
    if (name !== this.selected) return;
    const fresh = new Set(moments.map((moment) => moment.frame));
    const isKept = ({ frame }: Moment): boolean =>
      !is_anew && frame >= range[0] && frame < range[1] && !fresh.has(frame);
    this.history = [...this.history.filter(isKept), ...moments].sort((a, b) => a.frame - b.frame);
  }

  private takeFrame(message: FrameMessage, poses: Float32Array): void {
    this.send({ type: 'ack' });
    this.frame = completeFrame(message, poses, this.frame);
    this.playhead.add(this.frame);
    this.transport.takeFrame(this.frame);
  }
}
