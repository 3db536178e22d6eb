import { readDuration, type DurationUnit } from '../../core/values/duration-text.ts';
import { Fit, type ValueOccurrence } from './evidence.ts';

/** How well a column's values read as lengths of time, such as `37:30`. */
export class DurationEvidence extends Fit {
  /** The unit that a workbook's formats count in, the largest if they differ. Null where no format says. */
  unit: DurationUnit | null = null;
  /** Whether a value has two parts, which may be hours and minutes or minutes and seconds. */
  hasTwoParts = false;
  /** The largest of the units of which every value is a whole number of hundredths. */
  exactIn: DurationUnit | null = 'h';

  addFormat(unit: DurationUnit): void {
    if (this.unit === null || this.unit === 's' || unit === 'h') this.unit = unit;
  }

  judge(value: ValueOccurrence, count: number): void {
    if (this.misfits > 0) return;
    // A spreadsheet shows an empty sum of times as a plain 0.
    const hours = readDuration(value.text === '0' ? '0:00:00' : value.text, 'h');
    this.record(hours !== null, value, count);
    if (hours === null) return;
    this.hasTwoParts ||= value.text.split(':').length === 2;
    const milliseconds = hours.times(3_600_000).round().toNumber();
    if (this.exactIn === 'h' && milliseconds % 36_000 !== 0) this.exactIn = 'min';
    if (this.exactIn === 'min' && milliseconds % 600 !== 0) this.exactIn = 's';
    if (milliseconds % 10 !== 0) this.exactIn = null;
  }
}
