// Texts that stand at points of the world. They are elements, so they are sharp, and they are never markup.
import { type Camera, Vector3 } from 'three';

const mostLabels = 150;

export interface Label {
  at: Vector3;
  text: string;
  kind: 'name' | 'selected' | 'bubble' | 'note' | 'bar' | 'lives' | 'damage' | 'weak' | 'warning' | 'waypoint';
  colour?: string;
  /** A share, shown as a bar. */
  health?: number;
  /** Into how many parts the bar is divided. */
  lives?: number;
  opacity?: number;
}

/** These give way to those before them. The rest may overlap. */
const politeKinds = new Set<Label['kind']>(['name', 'selected', 'bubble', 'note']);

export class Labels {
  readonly element = document.createElement('div');
  private wanted: Label[] = [];

  constructor() {
    this.element.className = 'labels';
  }

  /** For the next draw(). The first ones win a place. */
  add(label: Label): void {
    this.wanted.push(label);
  }

  draw(camera: Camera, width: number, height: number): void {
    const taken: { x: number; y: number; halfWidth: number }[] = [];
    const spot = new Vector3();
    let count = 0;
    for (const { at, text, kind, colour = '', health, lives = 1, opacity = 1 } of this.wanted.splice(0)) {
      spot.copy(at).project(camera);
      // The head of somebody who speaks from very near can be above the picture.
      if (kind === 'bubble') spot.y = Math.min(spot.y, 0.65);
      if (Math.abs(spot.x) > 1 || Math.abs(spot.y) > 1 || Math.abs(spot.z) > 1 || count === mostLabels) continue;
      const box = {
        x: ((spot.x + 1) * width) / 2,
        y: ((1 - spot.y) * height) / 2 - (kind === 'bubble' ? 28 : 0),
        halfWidth: 3.2 * text.length + 6,
      };
      if (politeKinds.has(kind)) {
        if (
          taken.some(
            ({ x, y, halfWidth }) => Math.abs(x - box.x) < halfWidth + box.halfWidth && Math.abs(y - box.y) < 18,
          )
        )
          continue;
        taken.push(box);
      }
      const element = (this.element.children[count++] ??
        this.element.appendChild(document.createElement('div'))) as HTMLElement;
      if (element.textContent !== text) element.textContent = text;
      element.className = `label ${politeKinds.has(kind) ? kind + (health === undefined ? '' : ' has-health') : `bare as-${kind}`}`;
      element.style.transform = `translate(${box.x.toFixed(1)}px, ${box.y.toFixed(1)}px) translate(-50%, -100%)`;
      element.style.setProperty('--colour', colour);
      element.style.setProperty('--health', String(health ?? 1));
      element.style.setProperty('--lives', String(lives));
      element.style.opacity = String(opacity);
    }
    while (this.element.children.length > count) this.element.lastChild?.remove();
  }
}
