import { log } from './log.ts';

/** How far servers' clocks may disagree. A stored moment that lies further ahead came from a clock that was wrong. */
const CLOCK_TOLERANCE_MS = 5 * 60 * 1000;

/** A shorter jump of the clock is not suspect: a computer that wakes from sleep sees one too. */
const SUSPECT_JUMP_MS = 7 * 24 * 60 * 60 * 1000;
const SETTLING_MS = 60 * 1000;

export const isFromWrongClock = (moment: number, now: number): boolean => moment > now + CLOCK_TOLERANCE_MS;

const offset = (): number => Date.now() - performance.now();

/**
 * Notices a large jump of the clock, so that scheduled work, which cannot be undone, can wait to see whether
 * the jump lasts.
 */
export class ClockWatch {
  private trusted = offset();
  private jumpedAt: number | null = null;

  isSteady(): boolean {
    if (Math.abs(offset() - this.trusted) > SUSPECT_JUMP_MS) {
      if (this.jumpedAt === null)
        log.warn('The clock has leapt. Scheduled work waits to see whether it stays.');
      this.jumpedAt ??= performance.now();
      if (performance.now() - this.jumpedAt < SETTLING_MS) return false;
    }
    [this.trusted, this.jumpedAt] = [offset(), null];
    return true;
  }
}
