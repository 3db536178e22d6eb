import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';
import { expect, it, onTestFinished } from 'vitest';
import { requiresTls, sendMail } from '../../src/server/features/jobs/mail.ts';
import { load } from '../support/app.ts';
import { selfSigned } from '../support/certificates.ts';
import { SMALL_APP } from './support.ts';

/** Mails an invitation to a server on loopback. Gives the outcome, and what the server was told on which kind of connection. */
async function deliver(options: SMTPServerOptions, query: string) {
  const heard: string[] = [];
  const smtp = new SMTPServer({
    disableReverseLookup: true,
    allowInsecureAuth: true,
    onAuth(_, { secure }, done) {
      heard.push(`password ${secure ? 'encrypted' : 'in the clear'}`);
      done(null, { user: 'app' });
    },
    onData(stream, { secure }, done) {
      heard.push(`mail ${secure ? 'encrypted' : 'in the clear'}`);
      stream.resume().on('end', done);
    },
    ...options,
  }).on('error', () => undefined);
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => new Promise<void>((resolve) => smtp.close(resolve)));
  const url = `smtp://app:secret@127.0.0.1:${(smtp.server.address() as AddressInfo).port}?${query}`;
  const mail = { target: 'ann@example.com', body: 'Welcome', link: '/-/set-password#secret' };
  const settings = { url, from: 'app@example.com', appUrl: 'https://app.example' };
  const outcome = await sendMail(load(SMALL_APP), mail, settings, 10_000).catch(({ message }) => message);
  return { outcome, heard };
}

it('requires TLS of a mail server off loopback, unless its address says otherwise', () => {
  const required = [
    'mail.example.com:587',
    '10.0.0.5',
    '[2001:db8::5]:25',
    'mail?ignoreTLS=false',
    'localhost?service=gmail',
  ];
  const waived = [
    'localhost',
    '127.0.0.1:25',
    '[::1]:25',
    'mail?requireTLS=false',
    'mail:25/?ignoreTLS=true',
  ];
  expect([...required, ...waived].filter((host) => requiresTls(`smtp://app:secret@${host}`))).toEqual(
    required,
  );
});

it('tells a server without TLS nothing where TLS is required, and names the remedy', async () => {
  const plain = { disabledCommands: ['STARTTLS'] };
  for (const options of [plain, { disabledCommands: ['STARTTLS', 'EHLO'] }])
    expect(await deliver(options, 'requireTLS=true')).toEqual({
      outcome: expect.stringMatching(/offers no TLS.*requireTLS=false/),
      heard: [],
    });
  expect((await deliver(plain, '')).heard).toEqual(['password in the clear', 'mail in the clear']);
});

it('mails over TLS only to a server whose certificate it trusts', async () => {
  const { cert, key } = selfSigned('mail');
  expect(await deliver({ cert, key }, 'requireTLS=true')).toEqual({
    outcome: expect.stringMatching(/not trusted.*NODE_EXTRA_CA_CERTS/),
    heard: [],
  });
  const { heard } = await deliver({ cert, key }, `requireTLS=true&tls.ca=${encodeURIComponent(cert)}`);
  expect(heard).toEqual(['password encrypted', 'mail encrypted']);
});
