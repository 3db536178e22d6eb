import { distance } from 'fastest-levenshtein';

const OPTIONS_SHOWN = 12;

function closest(name: string, candidates: string[]): string | undefined {
  const wanted = name.toLowerCase().slice(0, 100);
  const tolerance = Math.max(wanted.length > 3 ? 2 : 1, Math.floor(wanted.length / 3));
  return candidates
    .map((candidate) => ({ candidate, edits: distance(wanted, candidate.toLowerCase()) }))
    .filter(({ edits }) => edits <= tolerance)
    .sort((a, b) => a.edits - b.edits)[0]?.candidate;
}

/** A hint for a name that does not exist: the nearest one that does, or else the choices. */
export function suggest(name: string, known: Iterable<string>): string | undefined {
  const candidates = [...new Set(known)];
  const near = closest(name, candidates);
  if (near !== undefined) return `Did you mean "${near}"?`;
  if (candidates.length === 0) return undefined;
  const more = candidates.length > OPTIONS_SHOWN ? ', …' : '.';
  return `Choose from ${candidates.slice(0, OPTIONS_SHOWN).join(', ')}${more}`;
}
