const SHOWN_LENGTH = 60;
const SHOWN_ITEMS = 5;

/** A cell's text as a message shows it: on one line, short, and with nothing that a terminal would obey. */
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

export { counted } from '../core/words/en/grammar.ts';
import { sheetWords } from '../core/words/topics.ts';

/** The first few of `total` items. */
export function listed(items: readonly (string | number)[], total = items.length, locale?: string): string {
  const shown = items.slice(0, SHOWN_ITEMS);
  const more = total - shown.length;
  return shown.join(', ') + (more > 0 ? sheetWords(locale).andMore(more) : '');
}

/** Counts the rows where something happened, and remembers the first few. */
export class RowTally {
  count = 0;
  private readonly first: number[] = [];
  private last = 0;

  add(row: number): void {
    if (row === this.last) return;
    this.last = row;
    if (this.count++ < SHOWN_ITEMS) this.first.push(row);
  }

  toString(locale?: string): string {
    return sheetWords(locale).rows(this.count, listed(this.first, this.count, locale));
  }
}

/** Gathers, for each kind of oddity, the rows that have it. */
export class Oddities {
  private readonly tallies = new Map<string, RowTally>();

  readonly note = (what: string, row: number): void => {
    const tally = this.tallies.get(what) ?? new RowTally();
    this.tallies.set(what, tally);
    tally.add(row);
  };

  notices(locale?: string): string[] {
    return [...this.tallies].map(([what, rows]) => `${what} (${rows.toString(locale)}).`);
  }
}
