/** The day on which a workbook's formulas were last worked out, which it does not say for certain. */
import { canonicalDate } from '../../core/fields/times.ts';
import type { WallClock } from '../../core/values/wall-clock.ts';
import type { WorkbookFacts } from '../read/source.ts';
import type { Moment } from './held-records.ts';

const DAY_MS = 86_400_000;
const MOST_DAYS = 36_500;

export class Days {
  private readonly confirmed = new Map<WorkbookFacts | undefined, Moment>();

  constructor(private readonly clock: WallClock) {}

  private at(instant: number): Moment {
    const today = new Date(instant + this.clock.offsetAt(instant)).toISOString().slice(0, 10);
    return { today, now: new Date(instant).toISOString() };
  }

  /** The likeliest first. `shown` are the days that its cells with `=TODAY()` show. */
  candidates(workbook: WorkbookFacts | undefined, shown: string[] = []): Moment[] {
    const saved = workbook?.savedAt ? Date.parse(workbook.savedAt) : Date.now();
    const noons = shown
      .filter(canonicalDate)
      .map((day) => this.clock.instantOf(Date.parse(day) + DAY_MS / 2));
    // It may have been saved in another time zone than the app's.
    const instants = [...noons, saved, saved - DAY_MS, saved + DAY_MS, Date.now()];
    const moments = [this.confirmed.get(workbook) ?? [], instants.map((instant) => this.at(instant))].flat();
    return moments.filter(
      (moment, index) => moments.findIndex(({ today }) => today === moment.today) === index,
    );
  }

  /** A count of days that is off by `gap` shows the day itself. */
  shifted({ now }: Moment, gap: number): Moment[] {
    if (!Number.isInteger(gap) || Math.abs(gap) > MOST_DAYS) return [];
    return [gap, -gap].map((days) => this.at(Date.parse(now) + days * DAY_MS));
  }

  confirm(workbook: WorkbookFacts | undefined, moment: Moment): void {
    this.confirmed.set(workbook, moment);
  }
}
