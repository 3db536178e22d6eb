import Papa from 'papaparse';
import { isRuleText } from './rule-text.ts';

export interface CsvDialect {
  /** Null for a single column. */
  delimiter: string | null;
  /** `\n` stands for `\r\n` as well, since edited files mix the two. */
  newline: '\n' | '\r';
  /** True when a space follows each delimiter, as in `a, b, c`. */
  padded: boolean;
  /** The usual number of cells in a row. */
  width: number;
}

/** On a tie the earlier wins: commas turn up inside values far more often than the others. */
const DELIMITERS = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 200;
const COMMA_NUMBER = /^\W{0,3}\d[\d.]*(,\d+)+(\.\d+)?\W{0,3}$/;

export const SEPARATOR_LINE = /^"?sep=(.)"?[\r\n]/i;

function usualWidth(rows: string[][]): { width: number; rows: number } {
  const counts = new Map<number, number>();
  for (const row of rows) if (row.length > 1) counts.set(row.length, (counts.get(row.length) ?? 0) + 1);
  const [width = 1, count = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  return { width, rows: count };
}

/** How well the delimiter explains the sample; 0 when it only splits the values of a single column. */
function fitOf(rows: string[][], delimiter: string): number {
  const split = rows.filter((row) => row.length > 1);
  const usual = usualWidth(rows);
  const splitsFirst = (rows[0]?.length ?? 0) > 1;
  if (!splitsFirst) {
    if (split.every((row) => COMMA_NUMBER.test(row.join(delimiter)))) return 0;
    const span = rows.findLastIndex((row) => row.length > 1) - rows.findIndex((row) => row.length > 1);
    if (split.length < 2 || split.length < 0.7 * (span + 1)) return 0;
    if (usual.width === 2 && split.length < rows.length / 2) return 0;
  }
  return (split.length + usual.rows) / rows.length + (splitsFirst ? 0.1 : 0);
}

function isPadded(rows: string[][]): boolean {
  const later = rows.flatMap((row) => row.slice(1)).filter((cell) => cell !== '');
  const header = rows.find((row) => row.filter((cell) => cell.trim() !== '').length > 1) ?? [];
  const spaced = (cells: string[]): number => cells.filter((cell) => cell.startsWith(' ')).length;
  return spaced(header.slice(1)) > 0 && spaced(later) > later.length / 2;
}

/** What stands in quotes says nothing about the dialect, and a stray quote would swallow the rest of the sample. */
function withoutQuotedText(sample: string): string {
  return sample
    .replace(/(?<=(?:^|[,;|\t\r\n]) ?)"(?:[^"]|"")*"(?= *(?:[,;|\t\r\n]|$))/g, 'x')
    .replaceAll('"', '');
}

export function findDialect(sample: string): CsvDialect {
  const stated = SEPARATOR_LINE.exec(sample)?.[1];
  const text = withoutQuotedText(sample.replace(SEPARATOR_LINE, ''));
  const newline = text.split(/\r(?!\n)/).length > text.split('\n').length ? '\r' : '\n';
  const trials = (stated ? [stated] : DELIMITERS).map((delimiter) => {
    const { data } = Papa.parse<string[]>(text, { delimiter, newline, preview: SAMPLE_ROWS });
    const rows = data.filter((row) => row.join('').trim() !== '' && !isRuleText(row.join('')));
    return { delimiter, rows, fit: stated ? 1 : fitOf(rows, delimiter) };
  });
  const best = trials.reduce((a, b) => (b.fit > a.fit ? b : a));
  if (!(best.fit > 0)) return { delimiter: null, newline, padded: false, width: 1 };
  return {
    delimiter: best.delimiter,
    newline,
    padded: isPadded(best.rows),
    width: usualWidth(best.rows).width,
  };
}
