import { createHmac, randomBytes } from 'node:crypto';
import type { App, Webhook } from '../../../core/definition/model.ts';
import type { Delivery, WebhookView } from '../../../core/protocol/jobs.ts';
import type { Database } from '../../db/database.ts';
import { readMark, writeMark } from '../../db/stores/marks.ts';
import type { Settings } from '../../settings.ts';

const SHARED_SECRET = 'NINEFOLD_WEBHOOK_SECRET';
const OWN_SECRET = 'webhook secret';
const PREFIX = 'whsec_';

/** Posts calls as the Standard Webhooks convention has it, and only to addresses in the operator's environment. */
export class Webhooks {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  describe(app: App): Promise<WebhookView[]> {
    return Promise.all(
      [...app.webhooks.values()].map(async (webhook) => ({
        name: webhook.name,
        label: webhook.label,
        variable: webhook.addressVariable,
        host: this.addressOf(webhook)?.host ?? null,
        secret:
          (webhook.secretVariable ?? this.settings.environment[SHARED_SECRET])
            ? null
            : await this.ownSecret(),
      })),
    );
  }

  /** Returns a description of the result, or throws one. */
  async post(app: App, { id, target, body }: Delivery, signal: AbortSignal): Promise<string> {
    const webhook = app.webhooks.get(target);
    if (!webhook) throw new Error('The app no longer has this call');
    const address = this.addressOf(webhook);
    if (!address) throw new Error(`${webhook.addressVariable} is not set to an http or https address`);

    const timestamp = String(Math.floor(Date.now() / 1000));
    const signature = createHmac('sha256', await this.keyOf(webhook))
      .update(`${id}.${timestamp}.${body}`)
      .digest('base64');
    const headers = new Headers({
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': `v1,${signature}`,
    });
    if (address.username) {
      headers.set(
        'authorization',
        `Basic ${Buffer.from(decodeURIComponent(`${address.username}:${address.password}`)).toString('base64')}`,
      );
      address.username = address.password = '';
    }
    const response = await fetch(address, { method: 'POST', headers, body, redirect: 'manual', signal });
    await response.body?.cancel();
    const isRedirect = response.status >= 300 && response.status < 400;
    if (!response.ok)
      throw new Error(
        `The receiver answered ${response.status}${isRedirect ? ', a redirect, which is never followed' : ''}`,
      );
    return `The receiver answered ${response.status}`;
  }

  private addressOf({ addressVariable }: Webhook): URL | null {
    const text = this.settings.environment[addressVariable] ?? '';
    return /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : null;
  }

  private async keyOf({ secretVariable }: Webhook): Promise<Buffer> {
    const given = this.settings.environment[secretVariable ?? SHARED_SECRET];
    if (secretVariable && !given) throw new Error(`${secretVariable} is not set`);
    const secret = given || (await this.ownSecret());
    return secret.startsWith(PREFIX)
      ? Buffer.from(secret.slice(PREFIX.length), 'base64')
      : Buffer.from(secret);
  }

  /** Where the operator gives no secret, the app makes one, so that no call goes out unsigned. */
  private async ownSecret(): Promise<string> {
    return (
      (await this.database.lookUp((connection) => readMark(connection, OWN_SECRET))) ??
      this.database.write(async (connection) => {
        const secret =
          (await readMark(connection, OWN_SECRET)) ?? PREFIX + randomBytes(32).toString('base64');
        await writeMark(connection, OWN_SECRET, secret);
        return secret;
      })
    );
  }
}
