// The keys that are down, by their place on the keyboard.

/** Whether a key press is meant for a field, and not for the game. */
export function isTyping(event: KeyboardEvent): boolean {
  const target = event.target;
  return (
    target instanceof HTMLSelectElement ||
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && ['text', 'search'].includes(target.type))
  );
}

export class Keyboard {
  private readonly down = new Set<string>();

  /** `onChange` gets a key that has just gone down, or nothing when one has come up. */
  constructor(onChange: (pressed?: string) => void = () => {}) {
    addEventListener('keydown', (event) => {
      if (event.repeat || event.metaKey || isTyping(event)) return;
      this.down.add(event.code);
      onChange(event.code);
    });
    addEventListener('keyup', (event) => {
      this.down.delete(event.code);
      onChange();
    });
    addEventListener('blur', () => {
      this.down.clear();
      onChange();
    });
  }

  has(code: string): boolean {
    return this.down.has(code);
  }

  /** From -1 to 1. */
  axis(negative: string, positive: string): number {
    return Number(this.has(positive)) - Number(this.has(negative));
  }
}
