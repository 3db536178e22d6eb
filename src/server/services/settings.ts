import { DEFAULT_LIMITS, limitSetting, type Limits } from '../../core/limits.ts';
import { Refusal } from '../../core/protocol/problems.ts';

export interface Settings {
  /** PostgreSQL's address. Without it, the data is in SQLite in the app's folder. */
  databaseUrl: string | null;
  limits: Limits;
  /** How many proxies of the operator's stand in front, each adding to X-Forwarded-For. */
  proxies: number;
  /** Without it, notices are not mailed. `appUrl` is where people reach the app, for the links in mail. */
  mail: { url: string; from: string; appUrl: string | null } | null;
  /** Where webhooks find their addresses and secrets. */
  environment: NodeJS.ProcessEnv;
}

function readMailSettings({
  NINEFOLD_SMTP_URL: url,
  NINEFOLD_MAIL_FROM: from,
  NINEFOLD_URL: appUrl,
}: NodeJS.ProcessEnv): Settings['mail'] {
  if (!url) return null;
  if (!/^smtps?:\/\/./.test(url) || !URL.canParse(url))
    throw new Refusal('BAD_REQUEST', 'NINEFOLD_SMTP_URL must look like smtp://user:password@host:587.');
  if (!from)
    throw new Refusal(
      'BAD_REQUEST',
      'With NINEFOLD_SMTP_URL, set NINEFOLD_MAIL_FROM to the address that mail comes from.',
    );
  return { url, from, appUrl: appUrl?.replace(/\/$/, '') || null };
}

function readProxies(text = ''): number {
  if (/^\d?$/.test(text)) return Number(text);
  throw new Refusal('BAD_REQUEST', `NINEFOLD_PROXIES is how many proxies stand in front, not "${text}".`);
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
  return {
    databaseUrl: environment.NINEFOLD_DATABASE_URL || null,
    limits,
    proxies: readProxies(environment.NINEFOLD_PROXIES),
    mail: readMailSettings(environment),
    environment,
  };
}
