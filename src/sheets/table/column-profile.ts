import type { FieldSpec } from '../../core/fields/field-spec.ts';
import { email, phone, url } from '../../core/fields/types/text.ts';
import { emailKey } from '../../core/text/email.ts';
import { isStoredNumber } from '../../core/values/number-text.ts';
import { withoutOuterSpaces } from '../../core/values/read-value.ts';
import { textOf, type SheetCell } from '../read/source.ts';
import { keyText } from '../values/cell-reader.ts';
import { readClock, readCompactDate } from '../../core/values/date-text.ts';
import { isMarker } from '../values/null-markers.ts';
import { DistinctValues } from './distinct-values.ts';
import { DurationEvidence } from './duration-evidence.ts';
import { DateEvidence, Fit, Indentation, NumberEvidence, type ValueOccurrence } from './evidence.ts';

/** Up to this many distinct values are kept with their counts, and each is examined only once. */
const KEPT_VALUES = 2000;
const SAMPLES = 5;
const SAMPLE_LENGTH = 200;
const ANY_TEXT: FieldSpec = { name: '', label: '', type: 'text', required: false };

/** What is known of a column after all of its rows. Blank cells and null markers are not among its values. */
export class ColumnProfile {
  filled = 0;
  readonly markers = new Map<string, ValueOccurrence>();
  /** By `keyText`. */
  readonly distinct = new DistinctValues();
  /** By `emailKey`, for as long as all values are addresses. */
  readonly addresses = new DistinctValues();
  readonly samples: string[] = [];
  /** Every different value, or null once there are too many. */
  values: Map<string, ValueOccurrence> | null = new Map();

  readonly number = new NumberEvidence();
  readonly date = new DateEvidence();
  readonly compactDate = new Fit();
  readonly time = new Fit();
  readonly duration = new DurationEvidence();
  readonly email = new Fit();
  readonly url = new Fit();
  readonly phone = new Fit();
  longest = 0;
  multiline = false;
  /** How many values have a space in them. */
  spaced = 0;
  hasBlanks = false;
  readonly indentation = new Indentation();

  private readonly judgedCounts = new Map<ValueOccurrence, number>();

  add(cell: SheetCell | undefined, row: number): void {
    const written = textOf(cell);
    const text = withoutOuterSpaces(written);
    if (cell === undefined || text === '') {
      this.hasBlanks = true;
      return;
    }
    if (typeof cell === 'string' && isMarker(text)) {
      const marker = this.markers.get(text) ?? { cell, text, row, count: 0 };
      this.markers.set(text, marker);
      marker.count++;
      return;
    }
    this.filled++;
    if (isStoredNumber(cell)) this.number.addFormat(cell, row);
    else if (typeof cell !== 'string' && cell.kind === 'duration') this.duration.addFormat(cell.unit);
    if (text !== written) this.indentation.add(written, text);
    if (this.values === null) return this.judge({ cell, text, row, count: 1 }, 1);

    let occurrence = this.values.get(text);
    if (!occurrence) {
      // A slice of a string keeps all of it alive, which here is a chunk of the file.
      const own = text.length > 12 ? structuredClone(text) : text;
      occurrence = { cell: typeof cell === 'string' ? own : cell, text: own, row, count: 0 };
      this.values.set(own, occurrence);
      this.judgedCounts.set(occurrence, 0);
      if (this.samples.length < SAMPLES)
        this.samples.push([...own.slice(0, 2 * SAMPLE_LENGTH)].slice(0, SAMPLE_LENGTH).join(''));
    }
    occurrence.count++;
    if (this.values.size > KEPT_VALUES) {
      this.settle();
      this.values = null;
      this.judgedCounts.clear();
    }
  }

  /** Brings the evidence up to date with the cells added so far. */
  settle(): void {
    for (const [occurrence, judged] of this.judgedCounts) {
      if (occurrence.count > judged) this.judge(occurrence, occurrence.count - judged);
      this.judgedCounts.set(occurrence, occurrence.count);
    }
  }

  private judge(value: ValueOccurrence, count: number): void {
    const { text } = value;
    this.distinct.add(keyText(text));
    this.longest = Math.max(this.longest, text.length);
    this.multiline ||= text.includes('\n');
    if (text.includes(' ')) this.spaced += count;
    this.number.judge(value, count);
    this.date.judge(value, count);
    if (this.compactDate.open) this.compactDate.record(readCompactDate(text) !== null, value, count);
    if (this.time.open) this.time.record(readClock(text)?.length === 8, value, count);
    this.duration.judge(value, count);
    if (this.url.open) this.url.record(url.parse(text, ANY_TEXT).ok, value, count);
    if (this.phone.misfits === 0) this.phone.record(phone.parse(text, ANY_TEXT).ok, value, count);
    if (this.email.open)
      this.email.record(
        text.includes('@') && email.parse(text, ANY_TEXT).ok && /@.+\./.test(text),
        value,
        count,
      );
    if (this.email.misfits === 0) this.addresses.add(emailKey(text));
  }
}
