import { Temporal } from 'temporal-polyfill';

const DAY_MS = 86_400_000;

/**
 * Converts between instants and local time in a time zone. Temporal is slow, so it is called once for each
 * day that occurs in the data.
 */
export class WallClock {
  private readonly offsets = new Map<number, number>();

  constructor(readonly timezone: string) {}

  private exactOffset(instant: number): number {
    const zoned = Temporal.Instant.fromEpochMilliseconds(instant).toZonedDateTimeISO(this.timezone);
    return zoned.offsetNanoseconds / 1e6;
  }

  private offsetAtStartOf(day: number): number {
    const offset = this.offsets.get(day) ?? this.exactOffset(day * DAY_MS);
    this.offsets.set(day, offset);
    return offset;
  }

  /** Milliseconds by which the clocks are ahead of UTC at an instant. */
  offsetAt(instant: number): number {
    const day = Math.floor(instant / DAY_MS);
    const offset = this.offsetAtStartOf(day);
    return offset === this.offsetAtStartOf(day + 1) ? offset : this.exactOffset(instant);
  }

  /**
   * The instant at which the clocks show `shown` (that reading as if it were UTC, in milliseconds). Of a reading
   * that comes twice it is the first; one that the clocks skip moves forward.
   */
  instantOf(shown: number): number {
    const before = shown - this.offsetAt(shown - DAY_MS);
    if (before + this.offsetAt(before) === shown) return before;
    const after = shown - this.offsetAt(shown + DAY_MS);
    return after + this.offsetAt(after) === shown ? after : before;
  }
}

/** `Z` or `±HH:MM`. Null for historical offsets that include seconds, which this notation cannot express. */
export function offsetText(milliseconds: number): string | null {
  const minutes = Math.abs(milliseconds) / 60_000;
  if (!Number.isInteger(minutes)) return null;
  const twoDigits = (number: number): string => String(Math.floor(number)).padStart(2, '0');
  return minutes === 0
    ? 'Z'
    : `${milliseconds < 0 ? '-' : '+'}${twoDigits(minutes / 60)}:${twoDigits(minutes % 60)}`;
}
