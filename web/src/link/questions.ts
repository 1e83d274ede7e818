// Pairs the host's answers with the questions that wait for them.
import type { Answer, Answers } from './answers.ts';
import type { Session } from './session.ts';

/** The server closes a connection that sends more. */
const mostBytes = 1_000_000;
const lost = { error: 'the connection to Troupe is lost' };

export class Questions {
  private readonly waiting = new Map<number, (answer: never) => void>();
  private count = 0;

  constructor(private readonly session: Session) {}

  /** It never rejects: a failure is an answer with an error. */
  ask<Topic extends keyof Answers>(topic: Topic, ...words: string[]): Promise<Answer<Topic>> {
    if (this.session.link !== 'open') return Promise.resolve(lost);
    const order = { type: 'ask', id: ++this.count, topic, words } as const;
    if (new Blob([JSON.stringify(order)]).size > mostBytes)
      return Promise.resolve({ error: 'the editor cannot send a file of over 1 MB' });
    this.session.send(order);
    return new Promise((resolve) => this.waiting.set(order.id, resolve));
  }

  take(id: number, json: string): void {
    this.waiting.get(id)?.(JSON.parse(json) as never);
    this.waiting.delete(id);
  }

  abandon(): void {
    for (const resolve of this.waiting.values()) resolve(lost as never);
    this.waiting.clear();
  }
}
