import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** A network that can fail, between the product and a server of the test's on loopback. */
export async function proxyTo(address: string) {
  const url = new URL(address);
  const target = { host: '127.0.0.1', port: Number(url.port) };
  const sockets = new Set<Socket>();
  let state: 'open' | 'cut' | 'silent' = 'open';
  let trap: { pattern: RegExp; after: RegExp; delivers: boolean } | null = null;

  const server = createServer({ noDelay: true }, (near) => {
    if (state === 'cut') return near.destroy();
    const far = connect({ ...target, noDelay: true });
    let [isArmed, isDoomed] = [false, false];
    for (const socket of [near, far]) {
      sockets.add(socket);
      socket.on('error', () => undefined);
      socket.on('close', () => (sockets.delete(socket), near.destroy(), far.destroy()));
    }
    near.on('data', (bytes) => {
      const text = bytes.toString('latin1');
      isArmed ||= trap?.after.test(text) ?? false;
      if (isArmed && trap?.pattern.test(text)) {
        const { delivers } = trap;
        [trap, isDoomed] = [null, true];
        if (!delivers) return near.destroy();
      }
      if (state === 'open') far.write(bytes);
    });
    far.on('data', (bytes) => (isDoomed ? near.destroy() : state === 'open' && near.write(bytes)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url.port = String((server.address() as AddressInfo).port);

  const enter = (next: typeof state) => {
    state = next;
    if (next !== 'silent') for (const socket of sockets) socket.destroy();
  };
  return {
    url: url.href,
    /** Ends every connection, and refuses new ones. */
    cut: () => enter('cut'),
    /** Keeps the connections, and drops all that is sent. */
    silence: () => enter('silent'),
    mend: () => state === 'open' || enter('open'),
    /** Ends the next connection that sends this, having sent `after`: before the server has it, or before its answer is back. */
    cutAt: (pattern: RegExp, { after = pattern, delivers = false } = {}) =>
      void (trap = { pattern, after, delivers }),
    close: () => (enter('cut'), server.close()),
  };
}
