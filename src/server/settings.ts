import { DEFAULT_LIMITS, limitSetting, type Limits } from '../core/limits.ts';
import { Refusal } from '../core/protocol/problems.ts';
import { LOG_LEVELS, type LogLevel } from './log.ts';
import { readStorageSettings, type StorageSettings } from './storage-settings.ts';
import { readOidcSettings, type OidcSettings } from './features/auth/oidc-settings.ts';

export interface Settings extends StorageSettings {
  limits: Limits;
  /** How many proxies of the operator's stand in front, each adding to X-Forwarded-For. */
  proxies: number;
  /** Where people reach the app, with no closing slash. */
  url: string | null;
  logLevel: LogLevel | null;
  /** Without it, no metrics are kept. */
  metricsToken: string | null;
  oidc: OidcSettings | null;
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

function readUrl(text: string | undefined): string | null {
  if (!text) return null;
  if (/^https?:\/\/[^/?#@]+\/?$/i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new Refusal('BAD_REQUEST', 'NINEFOLD_URL must look like https://app.example.com, with no path.');
}

function readLogLevel(text: string | undefined): LogLevel | null {
  const level = LOG_LEVELS.find((known) => known === text);
  if (level || !text) return level ?? null;
  throw new Refusal('BAD_REQUEST', `NINEFOLD_LOG_LEVEL is one of ${LOG_LEVELS.join(', ')}, not "${text}".`);
}

function readMetricsToken(text: string | undefined): string | null {
  if (!text || /^[!-~]{16,}$/.test(text)) return text || null;
  throw new Refusal(
    'BAD_REQUEST',
    'NINEFOLD_METRICS_TOKEN needs 16 or more ASCII characters, and no spaces.',
  );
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
    ...readStorageSettings(environment),
    limits,
    proxies: readProxies(environment.NINEFOLD_PROXIES),
    url: readUrl(environment.NINEFOLD_URL),
    logLevel: readLogLevel(environment.NINEFOLD_LOG_LEVEL),
    metricsToken: readMetricsToken(environment.NINEFOLD_METRICS_TOKEN),
    oidc: readOidcSettings(environment),
    mail: readMailSettings(environment),
    environment,
  };
}
