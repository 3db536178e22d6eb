import { randomInt } from 'node:crypto';
import { isFromWrongClock } from '../clock.ts';

const HALF = 2 ** 40;
const LARGEST_STEP = 2 ** 28;

let [time, high, low] = [0, 0, 0];

/** Four digits. Small integers turn into text much faster than large ones. */
const SMALL = 2 ** 20;

const base32 = (value: number, length: number): string =>
  Math.floor(value / SMALL)
    .toString(32)
    .padStart(length - 4, '0') + (value % SMALL).toString(32).padStart(4, '0');

/**
 * Makes an id of 26 characters: the time, then 80 random bits. Ids sort by creation time, which keeps indexes
 * compact and gives "oldest first" for free. Within one millisecond they rise by random steps, so they reveal
 * no counts.
 */
export function newId(): string {
  const now = Date.now();
  if (now > time || isFromWrongClock(time, now))
    [time, high, low] = [now, randomInt(HALF / 2), randomInt(HALF)];
  else {
    low += 1 + randomInt(LARGEST_STEP);
    high += randomInt(LARGEST_STEP / 256) + Math.floor(low / HALF);
    low %= HALF;
    if (high >= HALF) [time, high] = [time + 1, randomInt(HALF / 2)];
  }
  return base32(time, 10) + base32(high, 8) + base32(low, 8);
}

/** Whether `newId` could have made the text, here or in another app. */
export function isOwnId(text: unknown): text is string {
  return typeof text === 'string' && /^0[\da-v]{25}$/.test(text);
}
