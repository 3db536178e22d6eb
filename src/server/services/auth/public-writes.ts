import { aboutLimit, type Limits } from '../../../core/limits.ts';
import type { Database } from '../../db/database.ts';
import { countAttempts } from './throttle.ts';

/** A form tries its values out as they are typed. */
const DRY_RUNS_FOR_EACH = 10;

/** Limits how much one address can write without signing in. A refused write counts too. */
export class PublicWrites {
  constructor(
    private readonly database: Database,
    private readonly limits: Limits,
  ) {}

  count(address: string, writes: number, dryRun: boolean): Promise<void> {
    const most = this.limits.publicWrites * (dryRun ? DRY_RUNS_FOR_EACH : 1);
    const refusal = (minutes: number): string =>
      `Too much has been sent from your address. Try again in ${minutes} minutes. ${aboutLimit(this.limits, 'publicWrites')}`;
    return this.database.write((connection) =>
      countAttempts(connection, [{ subject: ['public', dryRun, address], most }], refusal, writes),
    );
  }
}
