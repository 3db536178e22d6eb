/**
 * Finds the uses of a name by asking the loader: with only the declaration renamed, each use is a fault. So a rename
 * follows the types exactly as `check` does, and knows nothing of where in the format a name may stand.
 */
import { loadDefinition } from '../definition/load-definition.ts';
import type { App } from '../definition/model.ts';
import { UPPER_SNAKE } from '../definition/names.ts';
import { allNodes, type Expression } from '../expression/expression.ts';
import { editingMessages } from '../messages/topics.ts';
import { loadOrRefuse, type Draft } from './draft.ts';
import { occurrencesOf, reworded, type Occurrence } from './occurrences.ts';
import { offsetsIn, refuse, spliced } from './splices.ts';

export interface Renaming {
  from: string;
  to: string;
  as: 'name' | 'value';
  /** Where its declarations start in the text. */
  declaredAt: number[];
  /** Counts the uses that cause no fault if they are missed, or that would mean something else under the new name. */
  countUses?: (app: App, name: string) => number;
}

export const countNodes = (app: App, test: (node: Expression) => boolean): number =>
  app.expressions.flatMap(allNodes).filter(test).length;

/** A temporary new name. A fault that quotes it must come from an occurrence that was wrongly renamed. */
const STAND_IN = 'zq_being_renamed_qz';

/** The occurrences that are treated as uses, each with the round in which it was added. */
type Taken = Map<Occurrence, number>;

class Search {
  readonly occurrences: Occurrence[];
  readonly standIn: string;
  private readonly source: string;

  constructor(
    private readonly draft: Draft,
    { from, as }: Renaming,
  ) {
    this.source = draft.app.source;
    this.standIn = as === 'name' && UPPER_SNAKE.test(from) ? STAND_IN.toUpperCase() : STAND_IN;
    this.occurrences = occurrencesOf(this.source, from, as);
  }

  textWith(taken: Taken, word: string): string {
    return spliced(
      this.source,
      ...[...taken.keys()].map((occurrence) => reworded(this.source, occurrence, word)),
    );
  }

  /**
   * Renames more occurrences until no fault is left or none helps. Returns the app, or null if a fault stays.
   */
  settle(taken: Taken): App | null {
    const tried = new Set(taken.keys());
    const remedies = new Map<number, Occurrence[]>();
    for (let round = 1; ; round++) {
      const text = this.textWith(taken, this.standIn);
      const { app, problems } = loadDefinition(text, this.draft.limits);
      if (app) return this.withoutNeedless(taken, [...remedies.values()]) ?? app;

      const offsetOf = offsetsIn(text);
      const [uses, mistakes] = [new Set<Occurrence>(), new Set<Occurrence>()];
      for (const problem of problems) {
        const at = this.offsetBefore(taken, offsetOf(problem));
        const suspects = this.suspects(at);
        if (problem.message.includes(`"${this.standIn}"`)) {
          const [latest] = suspects
            .filter((one) => taken.get(one))
            .sort((a, b) => taken.get(b)! - taken.get(a)!);
          if (latest) mistakes.add(latest);
          continue;
        }
        const next = suspects.find((one) => !tried.has(one));
        if (next && !uses.has(next)) remedies.set(at, [...(remedies.get(at) ?? []), next]);
        if (next) uses.add(next);
      }
      if (mistakes.size + uses.size === 0) return null;
      for (const occurrence of mistakes) taken.delete(occurrence);
      for (const occurrence of uses) taken.set((tried.add(occurrence), occurrence), round);
    }
  }

  /**
   * If renaming an occurrence did not remove its fault, it may be plain text, where a wrong rename causes no
   * fault. So it is tried without.
   */
  private withoutNeedless(taken: Taken, remedies: Occurrence[][]): App | null {
    let leanest: App | null = null;
    for (const occurrence of remedies.flatMap((tries) => tries.slice(0, -1))) {
      const round = taken.get(occurrence);
      if (round === undefined) continue;
      taken.delete(occurrence);
      const { app } = loadDefinition(this.textWith(taken, this.standIn), this.draft.limits);
      if (app) leanest = app;
      else taken.set(occurrence, round);
    }
    return leanest;
  }

  private offsetBefore(taken: Taken, offset: number): number {
    let moved = 0;
    for (const occurrence of this.occurrences.filter((one) => taken.has(one))) {
      const { start, end, text } = reworded(this.source, occurrence, this.standIn);
      if (offset < start + moved + text.length) return Math.min(offset - moved, start);
      moved += text.length - (end - start);
    }
    return offset - moved;
  }

  /** A fault points at its cause, at the start of the path, list or condition that holds it, or at a constant's name. */
  private suspects(at: number): Occurrence[] {
    const near = this.occurrences.filter(
      ({ within, list }) => (within[0] <= at && at < within[1]) || list === at,
    );
    const namesConstant = /^[^\r\n]*\b[A-Z][A-Z\d_]*\b/.test(this.source.slice(at));
    return [
      ...near.filter(({ end }) => end > at),
      ...this.occurrences.filter(({ inConstant }) => inConstant && namesConstant),
    ];
  }
}

/** The text with the declaration and all of its uses renamed, and nothing else changed. */
export function renameWithUses(draft: Draft, renaming: Renaming): string {
  const { from, to, declaredAt, countUses = () => 0 } = renaming;
  const search = new Search(draft, renaming);
  const declarations = search.occurrences.filter(({ start }) => declaredAt.includes(start));
  if (declarations.length === 0) return refuse(editingMessages().cannotRename({ name: from }));

  let taken: Taken = new Map(declarations.map((occurrence) => [occurrence, 0]));
  const settled = search.settle(taken);
  if (!settled) return refuse(editingMessages().cannotRename({ name: from }));

  const wanted = countUses(draft.app, from);
  let found = countUses(settled, search.standIn);
  // A value that is mixed with other text, as in coalesce(kind, 'a'), is no fault when it is missed.
  for (const occurrence of renaming.as === 'value' ? search.occurrences : []) {
    if (found >= wanted) break;
    if (taken.has(occurrence) || (occurrence.whole && !occurrence.inConstant)) continue;
    const attempt: Taken = new Map([...taken.keys(), occurrence].map((one) => [one, 0]));
    const app = search.settle(attempt);
    if (app && countUses(app, search.standIn) > found)
      [taken, found] = [attempt, countUses(app, search.standIn)];
  }

  const text = search.textWith(taken, to);
  if (countUses(loadOrRefuse(text, draft.limits), to) !== wanted)
    refuse(editingMessages().changesMeaning({ from, to }));
  return text;
}
