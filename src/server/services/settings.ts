import { DEFAULT_LIMITS, limitSetting, type Limits } from '../../core/limits.ts';
import { Refusal } from '../../core/protocol/problems.ts';

export interface Settings {
  /** PostgreSQL's address. Without it, the data is in SQLite in the app's folder. */
  databaseUrl: string | null;
  limits: Limits;
}

export function readSettings(environment: NodeJS.ProcessEnv = process.env): Settings {
  const limits = { ...DEFAULT_LIMITS };
  for (const limit of Object.keys(limits) as (keyof Limits)[]) {
    const text = environment[limitSetting(limit)];
    if (!text) continue;
    if (!/^[1-9]\d{0,14}$/.test(text)) {
      throw new Refusal(
        'BAD_REQUEST',
        `${limitSetting(limit)} must be a whole number above 0, not "${text}".`,
      );
    }
    limits[limit] = Number(text);
  }
  return { databaseUrl: environment.NINEFOLD_DATABASE_URL || null, limits };
}
