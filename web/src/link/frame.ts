// Whole frames, from messages that hold only what has changed.
import type { Blade, FrameFacts, FrameMessage, FrameParts, Member, Mind } from './protocol.ts';

export interface Frame extends FrameFacts, FrameParts {
  poses: Float32Array;
  /** By name, the place in the cast. */
  slots: Map<string, number>;
  /** Of whom this page watches, if it was kept. */
  mind: Mind | null;
}

export function completeFrame(message: FrameMessage, poses: Float32Array, before: Frame | null): Frame {
  const slots = message.cast ? new Map(message.cast.map((member, slot) => [member.name, slot])) : before?.slots;
  const mind = message.mind ? { ...before?.mind, ...message.mind } : null;
  return { ...before, ...message, poses, slots, mind } as Frame;
}

export function figureOf(frame: Frame, name: string): string {
  return frame.standing.figures.find((figure) => figure.name === name)?.value ?? '';
}

export function memberOf(frame: Frame, name: string): Member | undefined {
  return frame.cast[frame.slots.get(name) ?? -1];
}

/** Empty if it has no such trait. */
export function traitOf(member: Member | undefined, name: string): string {
  return member?.traits.find((trait) => trait.name === name)?.value ?? '';
}

export function bladeOf(frame: Frame, name: string): Blade | undefined {
  return frame.blades.find(({ agent }) => agent === name);
}

export function teamOf(frame: Frame, name: string): string {
  return (memberOf(frame, name) ?? frame.standing.ranks.find((rank) => rank.name === name))?.team ?? '';
}
