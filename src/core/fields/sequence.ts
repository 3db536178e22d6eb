export const DEFAULT_SEQUENCE_PATTERN = '{0}';

const COUNTER = /\{(0+)\}/;
const DATE_PARTS = { '{year}': [0, 4], '{month}': [5, 7], '{day}': [8, 10] } as const;
const DATE_PART = /\{(?:year|month|day)\}/g;

export function sequencePatternFault(pattern: string): string | null {
  const rest = pattern.replace(DATE_PART, '');
  if (!COUNTER.test(rest)) return 'The pattern has no counter.';
  const stray = /\{[^}]*\}?|\}/.exec(rest.replace(COUNTER, ''));
  return stray ? `The pattern cannot hold ${stray[0]} here.` : null;
}

export function hasDateParts(pattern: string): boolean {
  return pattern.search(DATE_PART) >= 0;
}

/** The pattern with a day's parts filled in. Each distinct series has its own counter. */
export function seriesOn(pattern: string, day: string): string {
  return pattern.replace(DATE_PART, (part) => day.slice(...DATE_PARTS[part as keyof typeof DATE_PARTS]));
}

export function numberInSeries(series: string, count: number): string {
  return series.replace(COUNTER, (_, zeros: string) => String(count).padStart(zeros.length, '0'));
}

/** Where a typed value stands in the pattern's series, or null if the pattern could never give it. */
export function placeInSeries(pattern: string, value: string): { series: string; count: number } | null {
  const pieces = pattern.split(/(\{\w+\})/);
  const source = pieces.map((piece) => {
    if (COUNTER.test(piece)) return '(\\d{1,15})';
    if (piece.search(DATE_PART) === 0) return piece === '{year}' ? '(\\d{4})' : '(\\d{2})';
    return `(${piece.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')})`;
  });
  const matched = new RegExp(`^${source.join('')}$`).exec(value)?.slice(1);
  if (!matched) return null;
  const counterAt = pieces.findIndex((piece) => COUNTER.test(piece));
  const series = matched.map((text, index) => (index === counterAt ? pieces[index] : text)).join('');
  return { series, count: Number(matched[counterAt]) };
}
