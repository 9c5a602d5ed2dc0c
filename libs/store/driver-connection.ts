/// <reference path="./driver-internals.d.ts" />
import type { ConnectionOptions, Stream } from 'mongodb';
import { Connection } from 'mongodb/lib/cmap/connection.js';

function reportWritesAsSent(socket: Stream): void {
  const write = socket.write.bind(socket);
  socket.write = (command: Uint8Array) => {
    write(command);
    return true;
  };
}

/**
 * When a write returns false, the driver waits for 'drain' and watches nothing else. On a socket that is going
 * down, that wait ends in a bare system error, or never. Told that every write went out, the driver waits for
 * the reply instead, where a lost connection is a network error that it can retry. No buffer grows from this:
 * a connection carries one command at a time.
 */
export class UndrainedConnection extends Connection {
  constructor(socket: Stream, options: ConnectionOptions) {
    super(socket, options);
    reportWritesAsSent(socket);
    // Node puts in another `write` when the other side has ended.
    socket.once('end', () => reportWritesAsSent(socket));
  }
}
