import type { App } from '../../../core/definition/model.ts';
import type { Outgoing } from '../../db/stores/outbox.ts';
import { isLoopback } from '../../network-address.ts';
import type { Settings } from '../../settings.ts';

const SUBJECT_LENGTH = 120;

/**
 * Whether the connection must be encrypted. It carries the mail server's password and sign-in links, and an
 * attacker on the network can strip STARTTLS. The URL's parameters are those of nodemailer.
 */
export function requiresTls(url: string): boolean {
  const { hostname, searchParams } = new URL(url);
  const isWaived =
    searchParams.get('requireTLS') === 'false' ||
    ['ignoreTLS', 'opportunisticTLS'].some((name) => searchParams.get(name) === 'true');
  // A `service` stands for a host of its own.
  return !isWaived && (!isLoopback(hostname) || searchParams.has('service'));
}

function tlsRemedy({
  command,
  response,
  message,
}: Error & { command?: string; response?: string }): string | null {
  if (response && (command === 'STARTTLS' || message.includes('required STARTTLS')))
    return (
      'The mail server offers no TLS, so nothing was sent. Use its smtps:// port in NINEFOLD_SMTP_URL or, ' +
      'if you trust the network in between, add ?requireTLS=false'
    );
  if (!response && message.includes('certificate'))
    return (
      `The mail server's certificate is not trusted (${message}). Use the host name that it has in NINEFOLD_SMTP_URL, ` +
      "and give a private authority's certificate in NODE_EXTRA_CA_CERTS"
    );
  return null;
}

/** Sends plain text, with its first paragraph as the subject. Returns a description of the result, or throws one. */
export async function sendMail(
  app: App,
  { target, body, link }: Outgoing,
  { url, from, appUrl }: NonNullable<Settings['mail']>,
  timeout: number,
): Promise<string> {
  const { createTransport } = await import('nodemailer');
  const transport = createTransport({
    url,
    requireTLS: requiresTls(url),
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
  } catch (error) {
    const failure = error as Error;
    throw Object.assign(failure, { message: tlsRemedy(failure) ?? failure.message });
  } finally {
    transport.close();
  }
}
