import type { App } from '../../../core/definition/model.ts';
import type { Outgoing } from '../../db/stores/outbox.ts';
import type { Settings } from '../settings.ts';

const SUBJECT_LENGTH = 120;

/** Mails plain text, with its first paragraph as the subject. Gives how it went in words, or throws with them. */
export async function sendMail(
  app: App,
  { target, body, link }: Outgoing,
  { url, from, appUrl }: NonNullable<Settings['mail']>,
  timeout: number,
): Promise<string> {
  const { createTransport } = await import('nodemailer');
  const transport = createTransport({
    url,
    connectionTimeout: timeout,
    greetingTimeout: timeout,
    socketTimeout: timeout,
  } as object);
  const summary = [...body.trim().split('\n\n')[0]!.replace(/\s+/g, ' ')];
  try {
    await transport.sendMail({
      from,
      to: { name: '', address: target },
      subject: `${app.name}: ${summary.slice(0, SUBJECT_LENGTH).join('')}${summary.length > SUBJECT_LENGTH ? '…' : ''}`,
      text: appUrl ? `${body}\n\n${appUrl}${link ?? '/'}\n` : body,
      headers: { 'Auto-Submitted': 'auto-generated' },
    });
    return 'The mail server accepted it';
  } finally {
    transport.close();
  }
}
