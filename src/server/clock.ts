import { log } from './log.ts';

/** How far servers' clocks may disagree. A stored moment that lies further ahead came from a clock that was wrong. */
const CLOCK_TOLERANCE_MS = 5 * 60 * 1000;

/** Shorter leaps are what a computer that has slept sees. */
const SUSPECT_LEAP_MS = 7 * 24 * 60 * 60 * 1000;
const SETTLING_MS = 60 * 1000;

export const isFromWrongClock = (moment: number, now: number): boolean => moment > now + CLOCK_TOLERANCE_MS;

const offset = (): number => Date.now() - performance.now();

/** Tells work that acts on the date, and cannot be undone, to wait while the clock may be wrong for a moment. */
export class ClockWatch {
  private trusted = offset();
  private leaptAt: number | null = null;

  isSteady(): boolean {
    if (Math.abs(offset() - this.trusted) > SUSPECT_LEAP_MS) {
      if (this.leaptAt === null)
        log.warn('The clock has leapt. Scheduled work waits to see whether it stays.');
      this.leaptAt ??= performance.now();
      if (performance.now() - this.leaptAt < SETTLING_MS) return false;
    }
    [this.trusted, this.leaptAt] = [offset(), null];
    return true;
  }
}
