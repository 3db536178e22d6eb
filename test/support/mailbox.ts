import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { expect } from 'vitest';

/** A mail server on loopback, which keeps what it is sent. While it `isDown`, it refuses mail. */
export async function startMailbox() {
  const mails: { to: string; raw: string }[] = [];
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    onRcptTo: (_address, _session, done) => done(mailbox.isDown ? new Error('Try later') : undefined),
    onData: (stream, { envelope }, done) =>
      void text(stream).then((raw) => {
        mails.push({ to: envelope.rcptTo[0]!.address, raw: raw.replaceAll('=\r\n', '') });
        done();
      }),
  });
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  const mailbox = {
    isDown: false,
    mails,
    environment: {
      NINEFOLD_SMTP_URL: `smtp://127.0.0.1:${(smtp.server.address() as AddressInfo).port}`,
      NINEFOLD_MAIL_FROM: 'app@example.com',
    },
    /** Waits for a mail to this address, and takes it out. */
    async take(address: string) {
      const position = () => mails.findIndex(({ to }) => to === address);
      await expect.poll(position, { timeout: 20_000, interval: 20 }).not.toBe(-1);
      const { raw } = mails.splice(position(), 1)[0]!;
      return { raw, link: /^http\S+/m.exec(raw)![0] };
    },
    stop: () => new Promise<void>((resolve) => smtp.close(resolve)),
  };
  return mailbox;
}
