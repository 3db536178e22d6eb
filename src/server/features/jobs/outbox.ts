import { looksLikeId } from '../../../core/fields/ref.ts';
import { limitSetting } from '../../../core/limits.ts';
import type { Delivery } from '../../../core/protocol/jobs.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { localized } from '../../../core/messages/topics.ts';
import type { Database } from '../../db/database.ts';
import {
  dueDeliveries,
  findDelivery,
  listDeliveries,
  removeDelivery,
  updateDelivery,
  type Outgoing,
} from '../../db/stores/outbox.ts';
import type { PageRequest } from '../../db/stores/paging.ts';
import { log } from '../../log.ts';
import type { Records } from '../../records/records.ts';
import { writeOnce, type IdempotencyKey } from '../../records/write/idempotency.ts';
import { withLinkSecret } from '../auth/service.ts';
import type { Settings } from '../../settings.ts';
import { sendMail } from './mail.ts';
import { withPresentNotice } from '../notices/service.ts';
import type { Webhooks } from './webhooks.ts';

const AT_ONCE = 16;
/** The wait after each failed attempt: about a day in all. */
const BACKOFF_SECONDS = [1, 5, 30, 300, 1800, 7200, 18_000, 36_000, 36_000];

const inSeconds = (seconds: number): string => new Date(Date.now() + seconds * 1000).toISOString();

/** Sends what committed transactions have left to send: at least once, and in no promised order. */
export class Outbox {
  private readonly underWay = new Set<Promise<void>>();
  private readonly stopping = new AbortController();

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly webhooks: Webhooks,
  ) {}

  async list(status: string | undefined, page: PageRequest): Promise<Delivery[]> {
    return (await this.database.lookUp((connection) => listDeliveries(connection, status, page))).map(
      ({ link, notice_id, ...delivery }) => delivery,
    );
  }

  retry(id: string, key?: IdempotencyKey): Promise<void> {
    return writeOnce(this.database, key, async (connection) => {
      const delivery = looksLikeId(id) ? await findDelivery(connection, id) : undefined;
      if (!delivery)
        throw new Refusal(
          'NOT_FOUND',
          localized((messages) => messages.noDelivery),
        );
      await updateDelivery(connection, { ...delivery, status: 'pending', next_at: inSeconds(0) });
    });
  }

  /** Starts what is due, and calls `onRoom` as each ends. */
  async sendDue(records: Records, onRoom: () => void): Promise<void> {
    for (const delivery of await this.claim(AT_ONCE - this.underWay.size)) {
      const attempt: Promise<void> = this.attempt(records, delivery)
        .catch((error: unknown) =>
          log.error({ err: error, delivery: delivery.id }, 'The outcome of a delivery could not be stored'),
        )
        .finally(() => (this.underWay.delete(attempt), onRoom()));
      this.underWay.add(attempt);
    }
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.underWay);
  }

  /**
   * Claims deliveries by postponing their next attempt. No other server takes them now, but one will if this
   * server dies.
   */
  private async claim(room: number): Promise<Outgoing[]> {
    if (
      room <= 0 ||
      (await this.database.lookUp((connection) => dueDeliveries(connection, inSeconds(0), 1))).length === 0
    )
      return [];
    return this.database.write(async (connection) => {
      const next_at = inSeconds(4 * this.settings.limits.deliverySeconds);
      const claimed = (await dueDeliveries(connection, inSeconds(0), room)).map((due) => ({
        ...due,
        attempts: due.attempts + 1,
        next_at,
      }));
      for (const delivery of claimed) await updateDelivery(connection, delivery);
      return claimed;
    });
  }

  private async attempt(records: Records, delivery: Outgoing): Promise<void> {
    const { app } = records;
    const { mail, limits } = this.settings;
    const drop = (): Promise<void> =>
      this.database.write((connection) => removeDelivery(connection, delivery.id));
    if (delivery.kind === 'mail' && !mail) return drop();
    const timeout = AbortSignal.timeout(limits.deliverySeconds * 1000);
    let outcome: Pick<Delivery, 'status' | 'next_at' | 'result'>;
    try {
      const present = await withPresentNotice(records, delivery);
      if (!present) return await drop();
      const sent =
        mail && delivery.kind === 'mail'
          ? sendMail(app, await withLinkSecret(this.database, present), mail, limits.deliverySeconds * 1000)
          : this.webhooks.post(app, delivery, AbortSignal.any([timeout, this.stopping.signal]));
      outcome = { status: 'delivered', next_at: null, result: `${await sent}.` };
    } catch (error) {
      const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
      const late = `There was no answer within ${limits.deliverySeconds} s (${limitSetting('deliverySeconds')})`;
      const reason = timeout.aborted
        ? late
        : cause
          ? `The receiver cannot be reached (${cause.code ?? cause.message})`
          : message;
      const wait = BACKOFF_SECONDS[delivery.attempts - 1];
      outcome = {
        status: wait ? 'pending' : 'failed',
        next_at: wait ? inSeconds(wait) : null,
        result: `${reason.replaceAll('\0', '').slice(0, 500)}.`,
      };
    }
    await this.database.write((connection) => updateDelivery(connection, { ...delivery, ...outcome }));
  }
}
