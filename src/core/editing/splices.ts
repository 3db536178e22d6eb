export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** An edit that cannot be made. The text is as it was. */
export class EditRefused extends Error {
  constructor(readonly reasons: string[]) {
    super(reasons.join(' '));
  }
}

export function refuse(...reasons: string[]): never {
  throw new EditRefused(reasons);
}

/** The splices must not overlap. Their offsets are all in the text as it is given. */
export function spliced(source: string, ...splices: Splice[]): string {
  let [result, copiedTo] = ['', 0];
  for (const { start, end, text } of splices.toSorted((a, b) => a.start - b.start)) {
    result += source.slice(copiedTo, start) + text;
    copiedTo = end;
  }
  return result + source.slice(copiedTo);
}

export const insertion = (at: number, text: string): Splice => ({ start: at, end: at, text });

export const lineBreakOf = (source: string): string => /\r?\n/.exec(source)?.[0] ?? '\n';

export const startOfLine = (source: string, at: number): number => source.slice(0, at).lastIndexOf('\n') + 1;

export const endOfLine = (source: string, at: number): number => at + source.slice(at).search(/\r?\n|$/);

/** Finds the offsets of lines and columns, which both count from 1. */
export function offsetsIn(source: string): (place: { line: number; column: number }) => number {
  const starts = [0, ...[...source.matchAll(/\r\n?|\n/g)].map(({ 0: mark, index }) => index + mark.length)];
  return ({ line, column }) => Math.min((starts[line - 1] ?? source.length) + column - 1, source.length);
}
