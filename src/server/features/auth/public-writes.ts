import { aboutLimit, type Limits } from '../../../core/limits.ts';
import { recordMessages } from '../../../core/messages/topics.ts';
import type { Database } from '../../db/database.ts';
import type { Definitions } from '../../records/definitions.ts';
import { countAttempts } from './throttle.ts';

/** A form makes dry runs while someone types, so those have a higher limit. */
const DRY_RUNS_FOR_EACH = 10;

/** Limits how much one address can write without signing in. A refused write counts too. */
export class PublicWrites {
  constructor(
    private readonly database: Database,
    private readonly definitions: Definitions,
    private readonly limits: Limits,
  ) {}

  async count(address: string, writes: number, dryRun: boolean, language?: string): Promise<void> {
    const most = this.limits.publicWrites * (dryRun ? DRY_RUNS_FOR_EACH : 1);
    language ??= (await this.definitions.current()).app.locale;
    const refusal = ({ minutes }: { minutes: number }): string =>
      `${recordMessages(language).tooManyWrites({ minutes })} ${aboutLimit(this.limits, 'publicWrites', language)}`;
    return this.database.write((connection) =>
      countAttempts(connection, [{ subject: ['public', dryRun], address, most }], refusal, writes),
    );
  }
}
