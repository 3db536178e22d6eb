import { CURRENCY_CODE } from '../../../core/definition/measures.ts';
import { textIn } from '../../../core/editing/document.ts';
/** Keeping the answer to an input in a field, which is an entry of a `set` step. */
import { givenEntries, type YamlMap } from '../../../core/editing/write-yaml.ts';
import { mapIn, stepsIn, unlessEmpty } from './keys.ts';

/** The options that say what kind of value it is, and so are the same for an input and its field. */
const KIND_KEYS = 'type to values multiple scale currency unit min max pattern accept max_size'.split(' ');

export const kindKeysOf = (keys: YamlMap): YamlMap =>
  Object.fromEntries(
    givenEntries(keys).filter(
      ([key, value]) => KIND_KEYS.includes(key) && (key !== 'currency' || CURRENCY_CODE.test(textIn(value))),
    ),
  );

const isPlainSet = (step: YamlMap): boolean => step.set !== undefined && step.if === undefined && !step.for;

export function fieldKeeping(action: YamlMap, input: string): string | undefined {
  const entries = stepsIn(action.do)
    .filter(isPlainSet)
    .flatMap((step) => givenEntries(mapIn(step.set)));
  return entries.find(([, value]) => value === `input.${input}`)?.[0];
}

/** The action's steps, such that they keep the answer in this field, or in none. */
export function stepsKeeping(action: YamlMap, input: string, field: string | null): YamlMap[] | undefined {
  const former = fieldKeeping(action, input);
  const steps = stepsIn(action.do).flatMap((step) => {
    if (!former || !isPlainSet(step) || mapIn(step.set)[former] !== `input.${input}`) return [step];
    const set = unlessEmpty({ ...mapIn(step.set), [former]: undefined });
    return set ? [{ ...step, set }] : [];
  });
  if (!field) return unlessEmpty(steps);
  const entry = { [field]: `input.${input}` };
  const [first, ...rest] = steps;
  // It comes first, so that a notice can speak of the field.
  return first && isPlainSet(first)
    ? [{ ...first, set: { ...mapIn(first.set), ...entry } }, ...rest]
    : [{ set: entry }, ...steps];
}
