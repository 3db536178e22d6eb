import { sheetMessages, type LanguageSource } from '../core/messages/topics.ts';

const SHOWN_LENGTH = 60;
const SHOWN_ITEMS = 5;

/** A cell's text for a message: on one line, shortened, and without control characters. */
export function quoted(text: string): string {
  return quotedUpTo(SHOWN_LENGTH, text);
}

export function quotedUpTo(length: number, text: string): string {
  const line = [
    ...text
      .slice(0, 4 * length)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
  ];
  return `"${line.slice(0, length).join('')}${line.length > length ? '…' : ''}"`;
}

/** For the command line, which is in English alone. */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

/** The first few of `total` items. */
export function listed(
  items: readonly (string | number)[],
  total = items.length,
  source?: LanguageSource,
): string {
  const shown = items.slice(0, SHOWN_ITEMS);
  const more = total - shown.length;
  return shown.join(', ') + (more > 0 ? sheetMessages(source).andMore({ count: more }) : '');
}

/** Counts the rows where something happened, and remembers the first few. */
export class RowCounter {
  count = 0;
  private readonly first: number[] = [];
  private last = 0;

  add(row: number): void {
    if (row === this.last) return;
    this.last = row;
    if (this.count++ < SHOWN_ITEMS) this.first.push(row);
  }

  toString(source?: LanguageSource): string {
    return sheetMessages(source).rows({ count: this.count, list: listed(this.first, this.count, source) });
  }
}

/** Collects, for each kind of anomaly, the rows that have it. */
export class AnomalyLog {
  private readonly tallies = new Map<string, RowCounter>();

  readonly note = (what: string, row: number): void => {
    const tally = this.tallies.get(what) ?? new RowCounter();
    this.tallies.set(what, tally);
    tally.add(row);
  };

  notices(source?: LanguageSource): string[] {
    return [...this.tallies].map(([what, rows]) => `${what} (${rows.toString(source)}).`);
  }
}
