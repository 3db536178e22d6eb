import { Refusal } from './protocol/problems.ts';
import { refusalMessages } from './messages/topics.ts';

const MEGABYTE = 1024 * 1024;

/** Each can be changed by the environment variable that `limitSetting` names. */
export const DEFAULT_LIMITS = {
  definitionBytes: 2 * MEGABYTE,
  entities: 500,
  fields: 500,
  roles: 500,
  expressionLength: 4000,
  expressionDepth: 32,
  filterRefs: 4,
  bodyBytes: 10 * MEGABYTE,
  bodyValues: 500_000,
  batchRequests: 1000,
  requestLines: 10_000,
  requestWrites: 100_000,
  pageRecords: 1000,
  pageBytes: 8 * MEGABYTE,
  recordBytes: 20 * MEGABYTE,
  replyRecords: 100_000,
  replyBytes: 32 * MEGABYTE,
  workBytes: 128 * MEGABYTE,
  readSeconds: 10,
  actionWrites: 10_000,
  actionDepth: 16,
  deliverySeconds: 15,
  publicWrites: 30,
  eventStreams: 5000,
  callerStreams: 100,
  uploadBytes: 100 * MEGABYTE,
  csvBytes: 1024 * MEGABYTE,
  workbookBytes: 500 * MEGABYTE,
};

export type Limits = typeof DEFAULT_LIMITS;

export function limitSetting(limit: keyof Limits): string {
  return `NINEFOLD_MAX_${limit.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

/** The closing sentence of a message about a limit. */
export function aboutLimit(limits: Limits, limit: keyof Limits, locale?: string): string {
  return refusalMessages(locale).limit({ most: limits[limit], setting: limitSetting(limit) });
}

type SizeLimit = keyof ReturnType<typeof refusalMessages>['tooLarge'];

/** The refusal of a request that goes past a limit. */
export function tooLarge(limits: Limits, limit: SizeLimit): Refusal {
  return new Refusal(
    'TOO_LARGE',
    (locale) => `${refusalMessages(locale).tooLarge[limit]} ${aboutLimit(limits, limit, locale)}`,
  );
}
