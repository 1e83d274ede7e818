// The WebSocket, which comes back by itself.
import { Packet } from './packet.ts';
import type { Order } from './protocol.ts';

/** `refused`: a server answers, but the address is an earlier one's. */
export type LinkState = 'connecting' | 'open' | 'lost' | 'refused';

const retryMilliseconds = 1000;

export class Connection {
  private socket: WebSocket | null = null;

  constructor(
    private readonly onPacket: (packet: Packet) => void,
    private readonly onState: (state: LinkState) => void,
  ) {}

  open(): void {
    const address = new URL('socket', location.href);
    address.protocol = 'ws:';
    const socket = new WebSocket(address);
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => this.onState('open');
    socket.onmessage = (event: MessageEvent<ArrayBuffer>) => this.onPacket(new Packet(event.data));
    socket.onclose = () => {
      this.onState('lost');
      void this.retry();
    };
    this.socket = socket;
  }

  send(order: Order): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(order));
  }

  // A WebSocket does not say why it failed, and browsers slow down one that keeps failing. So this asks first.
  private async retry(): Promise<void> {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, retryMilliseconds));
      const response = await fetch('./').catch(() => null);
      if (response?.ok) return this.open();
      this.onState(response?.status === 403 ? 'refused' : 'lost');
    }
  }
}
