import { diffLines } from 'diff';
import { spliced, type Splice } from '../../core/editing/splices.ts';

function splicesBetween(base: string, edited: string): Splice[] {
  const splices: Splice[] = [];
  let at = 0;
  for (const { value, added, removed } of diffLines(base, edited)) {
    if ((added || removed) && splices.at(-1)?.end !== at) splices.push({ start: at, end: at, text: '' });
    if (added) splices.at(-1)!.text += value;
    else at += value.length;
    if (removed) splices.at(-1)!.end = at;
  }
  return splices;
}

const isSame = (a: Splice, b: Splice): boolean => a.start === b.start && a.end === b.end && a.text === b.text;

/** Two edits of one text together, or null where they change the same lines. What both add at one place is all kept. */
export function merged(base: string, theirs: string, mine: string): string | null {
  const first = splicesBetween(base, theirs);
  const second = splicesBetween(base, mine).filter((own) => !first.some((other) => isSame(own, other)));
  if (first.some((a) => second.some((b) => a.start < b.end && b.start < a.end))) return null;
  return spliced(base, ...[...first, ...second].sort((a, b) => a.end - b.end));
}
