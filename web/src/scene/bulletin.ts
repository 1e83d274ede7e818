// What has just happened, for the HUD and for speech bubbles. It goes by the world's ticks, so it stands still in a pause.
import { type Frame, teamOf } from '../link/frame.ts';
import { type Happening, playerName, type StageFacts } from '../link/protocol.ts';

const keptTypes = new Set([
  'died',
  'hit',
  'announced',
  'picked_up',
  'task',
  'log',
  'move',
  'deflected',
  'evaded',
  'wave_started',
  'wave_ended',
]);
const mostItems = 200;

export interface Item extends Happening {
  id: number;
  tick: number;
  team: string;
  otherTeam: string;
}

/** Whether an announcement is for the person. In a living world, most are of other people's affairs. */
export function isNews({ agent, other }: Happening, stage: StageFacts | null): boolean {
  return !stage?.has_calendar || agent === playerName || other === playerName;
}

export class Bulletin {
  /** By type, so that a hail of hits does not push out the rest. */
  private readonly items = new Map<string, Item[]>();
  private count = 0;

  clear(): void {
    this.items.clear();
  }

  add(happening: Happening, frame: Frame): void {
    if (!keptTypes.has(happening.type)) return;
    if (happening.type === 'task' && happening.other !== 'bubble') return;
    const teams = { team: teamOf(frame, happening.agent), otherTeam: teamOf(frame, happening.other) };
    const items = this.items.get(happening.type) ?? [];
    items.push({ ...happening, ...teams, id: this.count++, tick: frame.tick });
    this.items.set(happening.type, items.length > 2 * mostItems ? items.slice(-mostItems) : items);
  }

  /** The oldest first. */
  since(tick: number, type: string): Item[] {
    return this.items.get(type)?.filter((item) => item.tick >= tick) ?? [];
  }
}
