import Papa from 'papaparse';
import type { CsvDialect } from './csv-dialect.ts';
import { unreadable, type InputFile } from './source.ts';

/** A quote that stays open for this many characters is treated as a stray one. */
const LONGEST_QUOTED = 16 * 1024 * 1024;
/** So is a quote that is followed by this many stray quotes. */
const MOST_STRAYS = 200;
/** After a repair only this much is parsed again at first, since the next repair may be near. */
const AFTER_REPAIR = 256;
/** Each repair parses its record again, so this bounds the total work for one record. */
const MOST_PARSED_AGAIN = 1024 * 1024;
const NO_DELIMITER = '\x1f';

type ParseStep = Papa.ParseStepResult<string[][]>;

export interface CsvRecord {
  cells: string[];
  /** What is odd about its quotes. */
  anomaly?: 'joinedRows' | 'strayQuote';
}

/** Lines are split at LF, which leaves the CR of a CRLF on a last cell that has no quotes. */
function dropLineEnd(cells: string[], text: string, end: number): void {
  const last = cells.at(-1) ?? '';
  if (last.endsWith('\r') && text.endsWith(last, end - 1) && !text.endsWith('\r"\r\n', end)) {
    cells[cells.length - 1] = last.slice(0, -1);
  }
}

/**
 * Splits text into records as it arrives. Left alone, Papa Parse lets a stray quote swallow the rows after it, so
 * such a cell is quoted properly and its record is parsed again.
 */
export class CsvRecords {
  private pending = '';
  private parsedLength = 0;
  private repairs = 0;
  private readonly delimiter: string;

  constructor(
    private readonly dialect: CsvDialect,
    private readonly file: InputFile,
  ) {
    this.delimiter = dialect.delimiter ?? NO_DELIMITER;
  }

  push(text: string): CsvRecord[] {
    this.pending += text;
    // Waits until the text has doubled, so that a very long record is not parsed again for every chunk.
    if (this.pending.length < 2 * this.parsedLength) return [];
    return this.drain(false);
  }

  end(): CsvRecord[] {
    if (this.pending !== '' && !this.pending.endsWith(this.dialect.newline))
      this.pending += this.dialect.newline;
    return this.drain(true);
  }

  private drain(atEnd: boolean): CsvRecord[] {
    const records: CsvRecord[] = [];
    /** What follows `pending`, with the nearest part last. */
    const setAside: string[] = [];
    const keepOnly = (text: string, length: number): string => {
      if (text.length > length) setAside.push(text.slice(length));
      return text.slice(0, length);
    };
    for (;;) {
      const isAll = (atEnd && setAside.length === 0) || this.pending.length > LONGEST_QUOTED;
      if (this.parsePending(records) || this.repairOpenQuote(isAll))
        this.pending = keepOnly(this.pending, AFTER_REPAIR);
      else if (setAside.length > 0)
        this.pending += keepOnly(setAside.pop()!, this.pending.length + AFTER_REPAIR);
      else break;
    }
    this.parsedLength = this.pending.length;
    return records;
  }

  /** Moves complete records from `pending` to `records`. Returns true if it stopped at one that it has repaired. */
  private parsePending(records: CsvRecord[]): boolean {
    const text = this.pending;
    let start = 0;
    let repairedRest: string | null = null;
    const parser: Papa.Parser = new Papa.Parser({
      delimiter: this.delimiter,
      newline: this.dialect.newline,
      fastMode: false,
      step: ({ data: [cells = []], errors: [error], meta: { cursor } }: ParseStep) => {
        if (error?.index !== undefined && !this.isWhole(cells, text.slice(start, cursor))) {
          repairedRest = this.withLiteralCell(text.slice(start), error.index - 1 - start);
        } else if (this.dialect.padded && cells.some((cell) => /^ +"/.test(cell))) {
          repairedRest = this.withoutPadding(text.slice(start), cursor - start);
        }
        if (repairedRest !== null) return parser.abort();
        dropLineEnd(cells, text, cursor);
        const isStray = error !== undefined || this.repairs > 0;
        const spansLines = text.indexOf(this.dialect.newline, start) < cursor - 1;
        const isJoined = spansLines && this.looksLikeRows(text.slice(start, cursor));
        records.push({
          cells: this.unpadded(cells),
          anomaly: isJoined ? 'joinedRows' : isStray ? 'strayQuote' : undefined,
        });
        this.repairs = 0;
        start = cursor;
      },
    });
    parser.parse(text, 0, true);
    this.pending = repairedRest ?? text.slice(start);
    return repairedRest !== null;
  }

  private unpadded(cells: string[]): string[] {
    return this.dialect.padded
      ? cells.map((cell, index) => (index > 0 ? cell.replace(/^ /, '') : cell))
      : cells;
  }

  /** Two stray quotes, such as ditto marks, make proper CSV of the rows between them. */
  private looksLikeRows(raw: string): boolean {
    const { newline, width } = this.dialect;
    return (
      width > 1 &&
      raw
        .slice(0, -1)
        .split(newline)
        .every((line) => line.split(this.delimiter).length === width)
    );
  }

  /** Whether a record with unescaped quotes inside a quoted cell, as in `"a 5" nail"`, still came out right. */
  private isWhole(cells: string[], raw: string): boolean {
    return cells.length === this.dialect.width && !this.runsPastItsRow(raw);
  }

  private runsPastItsRow(raw: string): boolean {
    const [first = '', second] = raw.trimEnd().split(this.dialect.newline, 2);
    return second !== undefined && first.split(this.delimiter).length >= this.dialect.width;
  }

  private withLiteralCell(text: string, quoteAt: number): string {
    let end = quoteAt;
    while (end < text.length && text[end] !== this.delimiter && text[end] !== '\r' && text[end] !== '\n')
      end++;
    if (++this.repairs > 2 && this.repairs * text.length > MOST_PARSED_AGAIN)
      throw unreadable(this.file, (words) => words.strayQuotes);
    return `${text.slice(0, quoteAt)}"${text.slice(quoteAt, end).replaceAll('"', '""')}"${text.slice(end)}`;
  }

  private withoutPadding(text: string, length: number): string | null {
    const raw = text.slice(0, length);
    const tight = raw.replace(/([,;|\t]) +"(?!"[^,;|\t\r\n])/g, '$1"');
    return tight === raw ? null : tight + text.slice(length);
  }

  /**
   * Closes a stray quote. Unless `pending` holds the rest of the file, it waits while the quote may still
   * close properly.
   */
  private repairOpenQuote(isAll: boolean): boolean {
    const { delimiter, pending } = this;
    const { newline } = this.dialect;
    const text = isAll ? pending : pending.slice(0, pending.lastIndexOf(newline) + 1);
    const { errors } = Papa.parse(text, { delimiter, newline, preview: 1 });
    const index = errors[0]?.index;
    const isStray =
      errors.length > MOST_STRAYS || (errors[0]?.code === 'InvalidQuotes' && this.runsPastItsRow(text));
    if (index === undefined || !(isAll || isStray)) return false;
    this.pending = this.withLiteralCell(pending, index - 1);
    return true;
  }
}
