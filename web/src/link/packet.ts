// A message as it comes: its length, its JSON, and a tail of numbers.
import type { Message, Slice } from './protocol.ts';

export class Packet {
  readonly message: Message;
  private readonly tail: number;

  constructor(private readonly bytes: ArrayBuffer) {
    const length = new DataView(bytes).getUint32(0, true);
    this.message = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, length)));
    this.tail = 4 + length;
  }

  floats([first, count]: Slice): Float32Array {
    return new Float32Array(this.bytes, this.tail + 4 * first, count);
  }

  integers([first, count]: Slice): Uint32Array {
    return new Uint32Array(this.bytes, this.tail + 4 * first, count);
  }
}
