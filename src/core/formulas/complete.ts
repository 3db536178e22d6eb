/** What could be typed at the caret of a formula. */
import { isRecordList } from '../conditions/vocabulary.ts';
import { fold } from '../text/fold.ts';
import type { Span } from './faults.ts';
import { englishName, localName, printLabel, TRUTHS } from './formula.ts';
import { FUNCTIONS } from './functions.ts';
import { labelsFor, stepLabelled, stepsAfter, type Step } from './labels.ts';
import { isName, isSign, tokensOf, type Token } from './tokens.ts';
import type { FormulaContext } from './values.ts';

type Context = Omit<FormulaContext, 'emptyIsZero'>;

export interface Completion {
  label: string;
  /** What takes the place of what was typed. */
  text: string;
  step?: Step;
  /** A function's English name. */
  name?: string;
}

export interface Completions extends Span {
  options: Completion[];
  /** Whether a label or a value has been begun, so that the options are shown unasked. */
  isBegun: boolean;
}

/** The labels that start a path, or that follow `owner`. */
export function labelCompletions(context: Context, owner?: Step): Completion[] {
  const steps = stepsAfter(context.vocabulary, owner);
  return steps
    .filter(({ path }) => owner || (path !== 'today' && path !== 'now'))
    .map((step) => {
      const labels = labelsFor(steps, step);
      const text = labels.map((label) => printLabel(label, context)).join('.');
      return { label: labels.length > 1 ? labels.join(' › ') : step.label, step, text };
    });
}

export function functionCompletion(context: Context, name: string): Completion {
  const label = localName(context, name);
  return {
    label,
    name,
    text: label + (TRUTHS.includes(name) ? '' : ['TODAY', 'NOW', 'PI'].includes(name) ? '()' : '('),
  };
}

/** What the path names that ends with the token at `index`. */
function stepAt(tokens: Token[], index: number, context: Context): Step | undefined {
  const token = tokens[index];
  if (!isName(token)) return undefined;
  const isFirst = !isSign(tokens[index - 1], '.');
  const owner = isFirst ? undefined : stepAt(tokens, index - 2, context);
  return isFirst || owner ? stepLabelled(stepsAfter(context.vocabulary, owner), token.value) : undefined;
}

function optionsAfter(before: Token[], typed: Token | undefined, context: Context): Completion[] {
  const last = before.length - 1;
  if (typed?.kind === 'text') {
    const choices = isSign(before[last], '=', '<>', ',', ';')
      ? stepAt(before, last - 1, context)?.field.values
      : [];
    return (choices ?? []).map(({ label }) => ({ label, text: `"${label.replaceAll('"', '""')}"` }));
  }
  const followsList = typed?.kind === 'label' && before[last]?.end === typed.start && isName(before[last]);
  if (isSign(before[last], '.') || followsList) {
    const owner = stepAt(before, followsList ? last : last - 1, context);
    const labels = owner ? labelCompletions(context, owner) : [];
    const inBrackets = (one: Completion): Completion =>
      one.text.startsWith('[') ? one : { ...one, text: `[${one.text}]` };
    const single =
      owner && isRecordList(owner.field) ? labels.filter(({ step }) => !step!.field.multiple) : labels;
    return followsList ? single.map(inBrackets) : single;
  }
  const functions = typed?.kind === 'label' ? [] : Object.keys(FUNCTIONS).toSorted();
  return [...labelCompletions(context), ...functions.map((name) => functionCompletion(context, name))];
}

export function completionsAt(text: string, caret: number, context: Context): Completions {
  const tokens = tokensOf(text.slice(0, caret), context.locale);
  const last = tokens.at(-1);
  const isBeingTyped = last?.isOpen || (last?.kind === 'word' && /^ ?$/.test(text.slice(last.end, caret)));
  const typed = isBeingTyped ? tokens.pop() : undefined;
  const wanted = fold(typed?.kind === 'word' ? text.slice(typed.start, caret) : (typed?.value ?? ''));
  const rank = ({ label, name }: Completion): number => {
    const folded = fold(label);
    if (folded === wanted) return 0;
    if (folded.startsWith(wanted) || name?.toLowerCase().startsWith(wanted)) return name ? 2 : 1;
    return !name && folded.includes(` ${wanted}`) ? 3 : -1;
  };
  const options = optionsAfter(tokens, typed, context)
    .filter((option) => rank(option) >= 0)
    .sort((one, other) => rank(one) - rank(other));
  // The rest of a word or a closed label that the caret stands in is replaced too.
  const whole = typed && tokensOf(text, context.locale).find(({ start }) => start === typed.start);
  const end = whole && !whole.isOpen && whole.kind !== 'text' ? Math.max(caret, whole.end) : caret;
  const closes = typed?.kind === 'text' && text.charAt(end) === '"';
  return {
    options,
    start: typed?.start ?? caret,
    end: closes ? end + 1 : end,
    isBegun: typed !== undefined || isSign(last, '.'),
  };
}

/** The English name of the function between whose brackets the caret stands. */
export function functionAt(text: string, caret: number, context: Context): string | undefined {
  const tokens = tokensOf(text.slice(0, caret), context.locale);
  const open: string[] = [];
  for (const [index, token] of tokens.entries()) {
    const before = tokens[index - 1];
    if (isSign(token, '(')) open.push(before?.kind === 'word' ? englishName(context, before.value) : '');
    else if (isSign(token, ')')) open.pop();
  }
  return open.findLast((name) => Object.hasOwn(FUNCTIONS, name));
}
