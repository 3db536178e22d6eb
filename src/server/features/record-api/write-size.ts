import { tooLarge, type Limits } from '../../../core/limits.ts';
import { isBody, type Body } from '../../../core/protocol/body.ts';

/** Against the limit on writes without a sign-in, this many lines count as one write. */
const LINES_PER_PUBLIC_WRITE = 100;

/** A line that is given by its id alone stays as it is, so it costs no write. */
const isKept = (line: Body): boolean => typeof line.id === 'string' && Object.keys(line).length === 1;

/** The lines at every depth. A list of anything else, such as the refs of an input, is held to the same limit by itself. */
function countLines(body: Body, limits: Limits): number {
  let lines = 0;
  for (const list of Object.values(body).filter((value) => Array.isArray(value))) {
    const objects = list.filter(isBody);
    if (list.length - objects.length > limits.requestLines) throw tooLarge(limits, 'requestLines');
    for (const line of objects) if (!isKept(line)) lines += 1 + countLines(line, limits);
  }
  return lines;
}

/**
 * How many writes a request counts as, besides the one that it was counted as when it came in. It refuses one with too
 * many lines, before a transaction makes others wait for it.
 */
export function furtherWrites(bodies: Body[], limits: Limits): number {
  const lines = bodies.reduce((sum, body) => sum + countLines(body, limits), 0);
  if (lines > limits.requestLines) throw tooLarge(limits, 'requestLines');
  return Math.max(0, bodies.length - 1) + Math.floor(lines / LINES_PER_PUBLIC_WRITE);
}
