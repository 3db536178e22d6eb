import type { Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import type { Hono } from 'hono';
import { Refusal } from '../../core/protocol/problems.ts';
import { setReplyHeaders } from './reply-headers.ts';

// A filter of 4,000 characters in any script must fit in the address.
const MAX_HEADER_BYTES = 64 * 1024;
// Longer than proxies keep an idle connection, or one may send a request into a connection that is closing.
const KEEP_ALIVE_MS = 125_000;
const DRAIN_MS = 10_000;

export interface Listening {
  url: string;
  /** Lets requests that are under way finish. */
  close(): Promise<void>;
}

function stop(server: Server, endless: Set<Socket>, sockets: Set<Socket>): Promise<void> {
  const idle = setInterval(() => {
    server.closeIdleConnections();
    // Browsers connect ahead of need, and Node does not count such a connection as idle.
    for (const socket of sockets) if (socket.bytesRead === 0 || endless.has(socket)) socket.destroy();
  }, 20);
  const rest = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  return new Promise((resolve) => server.close(() => (clearInterval(idle), clearTimeout(rest), resolve())));
}

export function listen(fetch: Hono['fetch'], host: string, port: number): Promise<Listening> {
  const server = createAdaptorServer({
    fetch,
    serverOptions: { maxHeaderSize: MAX_HEADER_BYTES, keepAliveTimeout: KEEP_ALIVE_MS },
  }) as Server;
  // An event stream never ends by itself, so it is cut off. Its client reconnects.
  const endless = new Set<Socket>();
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  server.prependListener('request', ({ url, socket }, response) => {
    setReplyHeaders(response);
    if (url?.split('?')[0] === '/api/events') endless.add(socket.once('close', () => endless.delete(socket)));
  });
  return new Promise((resolve, reject) => {
    server.once('error', (error: NodeJS.ErrnoException) => {
      const cause = error.code === 'EADDRINUSE' ? 'it is in use. Choose another with --port' : error.message;
      reject(new Refusal('IN_USE', `Cannot listen on port ${port} of ${host}: ${cause}.`));
    });
    server.listen(port, host, () => {
      const name =
        host === '0.0.0.0' || host === '::' ? 'localhost' : host.includes(':') ? `[${host}]` : host;
      resolve({
        url: `http://${name}:${(server.address() as AddressInfo).port}`,
        close: () => stop(server, endless, sockets),
      });
    });
  });
}
