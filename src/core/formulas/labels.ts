/** Finds what the labels in a formula name, and the labels that name something. */
import { distance } from 'fastest-levenshtein';
import { membersAfter, rootNamed, type Member, type Vocabulary } from '../conditions/vocabulary.ts';
import { fold } from '../text/fold.ts';

/** A member, with the names that lead to it from the one before. */
export interface Step extends Member {
  path: string;
}

const stepOf = (member: Member, before = ''): Step => ({ ...member, path: before + member.name });

/** What can follow `owner`, a list's included, or else start a path. Of two with one label, the first counts. */
export function stepsAfter(vocabulary: Vocabulary, owner?: Member): Step[] {
  if (owner)
    return membersAfter(vocabulary, { ...owner, field: { ...owner.field, multiple: false } }).map((one) =>
      stepOf(one),
    );
  const focus = rootNamed(vocabulary, vocabulary.focus);
  const ofFocus = focus ? membersAfter(vocabulary, focus).map((one) => stepOf(one, `${focus.name}.`)) : [];
  return [...ofFocus, ...vocabulary.roots.map((root) => stepOf(root))];
}

const loosely = (text: string): string => fold(text).replace(/’/g, "'").replace(/\s+/g, ' ').trim();

/** By its label, in any letter case, or else by its code name. */
export function labelled<Item extends { label: string }>(
  items: Item[],
  typed: string,
  codeOf: (item: Item) => string,
): Item | undefined {
  const wanted = loosely(typed);
  return (
    items.find(({ label }) => label === typed) ??
    items.find(({ label }) => label.toLowerCase() === typed.toLowerCase()) ??
    items.find(({ label }) => loosely(label) === wanted) ??
    items.find((item) => codeOf(item).toLowerCase() === typed.toLowerCase())
  );
}

export const stepLabelled = (steps: Step[], typed: string): Step | undefined =>
  labelled(steps, typed, ({ path }) => path);

/** The labels that lead to a step: its own, unless that would name another one. */
export function labelsFor(steps: Step[], step: Step): string[] {
  const rival = stepLabelled(steps, step.label);
  if (rival === step) return [step.label];
  // Where a list's item has a field of the same label, the record's own is reached through the record.
  const self = steps.find(({ path }) => path === 'self');
  return self && !step.section && rival?.path !== rival?.name && step.path === step.name
    ? [self.label, step.label]
    : [step.path];
}

/** The word that was probably meant: one with few letters of difference, or else one that starts alike. */
export function nearest(typed: string, words: string[]): string | undefined {
  const wanted = loosely(typed).slice(0, 100);
  const tolerance = Math.max(wanted.length > 3 ? 2 : 1, Math.floor(wanted.length / 3));
  const near = words
    .map((word) => ({ word, edits: distance(wanted, loosely(word)) }))
    .filter(({ edits }) => edits <= tolerance)
    .sort((one, other) => one.edits - other.edits)[0];
  return near?.word ?? words.find((word) => wanted !== '' && ` ${loosely(word)}`.includes(` ${wanted}`));
}
