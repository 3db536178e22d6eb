import { aboutLimit, type Limits } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { refusalMessages } from '../../../core/messages/topics.ts';

const RETRY_SECONDS = 10;

/** Counts open event streams. Neither one person nor all guests together get more than half of them. */
export class StreamQuota {
  private readonly byHolder = new Map<string, number>();
  private ofGuests = 0;
  private inAll = 0;

  /** Counts one more stream, or refuses it. */
  take(holder: string, isGuest: boolean, limits: Limits): void {
    const held = this.byHolder.get(holder) ?? 0;
    if (held >= limits.callerStreams) {
      const refusal = new Refusal(
        'RATE_LIMITED',
        (locale) =>
          `${refusalMessages(locale).tooManyOwnStreams} ${aboutLimit(limits, 'callerStreams', locale)}`,
      );
      throw Object.assign(refusal, { retryAfterSeconds: RETRY_SECONDS });
    }
    if (this.inAll >= limits.eventStreams || (isGuest ? this.ofGuests : held) >= limits.eventStreams / 2)
      throw new Refusal(
        'BUSY',
        (locale) => `${refusalMessages(locale).tooManyStreams} ${aboutLimit(limits, 'eventStreams', locale)}`,
      );
    this.byHolder.set(holder, held + 1);
    this.inAll++;
    if (isGuest) this.ofGuests++;
  }

  release(holder: string, isGuest: boolean): void {
    const held = this.byHolder.get(holder)! - 1;
    if (held > 0) this.byHolder.set(holder, held);
    else this.byHolder.delete(holder);
    this.inAll--;
    if (isGuest) this.ofGuests--;
  }
}
