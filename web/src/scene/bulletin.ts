// What has just happened, for the HUD and for speech bubbles. It goes by the world's ticks, so it stands still in a pause.
import { type Frame, teamOf } from '../link/frame.ts';
import type { Happening } from '../link/protocol.ts';

const keptTypes = new Set(['died', 'hit', 'announced', 'picked_up', 'task', 'log']);
const mostItems = 200;

export interface Item extends Happening {
  id: number;
  tick: number;
  team: string;
  otherTeam: string;
}

export class Bulletin {
  private items: Item[] = [];
  private count = 0;

  clear(): void {
    this.items = [];
  }

  add(happening: Happening, frame: Frame): void {
    if (!keptTypes.has(happening.type)) return;
    const teams = { team: teamOf(frame, happening.agent), otherTeam: teamOf(frame, happening.other) };
    this.items.push({ ...happening, ...teams, id: this.count++, tick: frame.tick });
    if (this.items.length > 2 * mostItems) this.items = this.items.slice(-mostItems);
  }

  /** The oldest first. */
  since(tick: number, type: string): Item[] {
    return this.items.filter((item) => item.tick >= tick && item.type === type);
  }
}
