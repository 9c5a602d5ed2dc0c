import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import type { buildConnector } from 'undici';
import type { Fault } from './fault.js';
import { createAnswerTidier } from './tidy-answer.js';

/** A connector whose sockets yield each answer in its strict form. */
export function tidyConnector(connect: buildConnector.connector): buildConnector.connector {
  return (options, callback) =>
    connect(options, (error, socket) => {
      if (error) callback(error, null);
      // undici asks nothing more of a socket than this stream has.
      else callback(null, tidySocket(socket, options.host ?? options.hostname) as unknown as Socket);
    });
}

/** A method starts with a capital letter, and the frame of a WebSocket never does. */
const startsRequest = ([first = 0]: Buffer) => first >= 0x41 && first <= 0x5a;

function tidySocket(socket: Socket, host: string): Duplex {
  const pieces: Buffer[] = [];
  const emit = (bytes: Buffer) => void pieces.push(bytes);
  // Bytes that nobody asked for go to undici as they are, which ends the connection for them.
  let take: (bytes: Buffer) => void = emit;

  const stream = new Duplex({
    read: () => void socket.resume(),
    // undici writes a request whole and at once, and only after the last answer has ended.
    writev(chunks, done) {
      if (startsRequest(chunks[0]?.chunk)) take = createAnswerTidier(host, emit);
      socket.cork();
      for (const { chunk } of chunks) socket.write(chunk);
      socket.uncork();
      done();
    },
    destroy(error, done) {
      socket.destroy();
      done(error);
    },
  });

  socket.on('data', (bytes: Buffer) => {
    try {
      take(bytes);
    } catch (fault) {
      stream.destroy(fault as Fault);
    }
    for (const piece of pieces.splice(0)) if (!stream.push(piece)) socket.pause();
  });
  socket.on('end', () => stream.push(null));
  socket.on('error', (error) => stream.destroy(error));
  socket.on('close', () => socket.readableEnded || stream.destroy());
  return Object.assign(stream, { ref: () => socket.ref(), unref: () => socket.unref() });
}
