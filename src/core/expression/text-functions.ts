import Big from 'big.js';
import { characterCount } from '../fields/text.ts';
import { fold } from '../text/fold.ts';
import { sortKey } from '../text/sort-key.ts';
import { fallible, nullAware, strict, type PlainFunction } from './function-type.ts';
import { Overflow } from './values.ts';

/** `replace` and `repeat` may not make a text grow past this many characters. */
export const LONGEST_GROWN = 1_000_000;

/** As in a spreadsheet. It also bounds the work of matching. */
export const LONGEST_WILDCARDS = 255;

/** A number as people type it: its sign, its whole part, its places, and a per cent sign. */
export const TYPED_NUMBER =
  '^ *([-+]?)(?=\\.?[0-9])([0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{0,18})(?:\\.([0-9]{0,18}))? *(%?) *$';

function textTest(test: (text: string, part: string) => boolean): PlainFunction {
  return nullAware(
    ['text', 'text'],
    'boolean',
    ([text, part]) => text !== null && part !== null && test(text, part),
  );
}

/** Where the text goes on after so many characters. */
function offsetAfter(text: string, characters: number): number {
  let offset = 0;
  for (let left = characters; left > 0 && offset < text.length; left--)
    offset += text.codePointAt(offset)! > 0xffff ? 2 : 1;
  return offset;
}

const head = (text: string, count: number): string => text.slice(0, offsetAfter(text, count));
const tail = (text: string, skipped: number): string => text.slice(offsetAfter(text, skipped));

function requireRoom(text: string, added: number): void {
  if (added > 0 && characterCount(text) + added > LONGEST_GROWN) throw new Overflow();
}

function replaced(text: string, old: string, fresh: string, nth?: number): string {
  const growth = characterCount(fresh) - characterCount(old);
  let count = 0;
  for (let at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + old.length)) {
    if (++count !== nth) continue;
    requireRoom(text, growth);
    return text.slice(0, at) + fresh + text.slice(at + old.length);
  }
  if (nth !== undefined) return text;
  requireRoom(text, count * growth);
  return text.replaceAll(old, () => fresh);
}

/** Each stretch between stars is looked for by itself, since one expression for the whole could backtrack without end. */
function fits(text: string, wildcards: string): boolean {
  if (characterCount(wildcards) > LONGEST_WILDCARDS) return false;
  let reached = 0;
  return wildcards.split('*').every((stretch, index, all) => {
    const source = stretch.replace(/[\\^$.+()[\]{}|]/g, '\\$&').replaceAll('?', '.');
    const pattern = new RegExp(
      `${index === 0 ? '^' : ''}${source}${index === all.length - 1 ? '$' : ''}`,
      'gsu',
    );
    pattern.lastIndex = reached;
    const isFound = pattern.test(text);
    reached = pattern.lastIndex;
    return isFound;
  });
}

function typedNumber(text: string, hasDecimalComma: boolean): Big | null {
  const withPoint = hasDecimalComma ? text.replace(/[.,]/g, (mark) => (mark === ',' ? '.' : ',')) : text;
  const [found, sign, whole = '', places = '', percent] = new RegExp(TYPED_NUMBER).exec(withPoint) ?? [];
  if (!found) return null;
  return new Big(`${sign === '-' ? '-' : ''}0${whole.replaceAll(',', '')}.${places}0e${percent ? -2 : 0}`);
}

// Empty text is null, so null joins as nothing and has no characters.
export const TEXT_FUNCTIONS = {
  concat: nullAware(['text', 'text'], 'text', ([a, b]) => (a ?? '') + (b ?? '') || null),
  length: nullAware(['text'], 'number', ([text]) => new Big(characterCount(text ?? ''))),
  contains: textTest((text, part) => text.includes(part)),
  starts_with: textTest((text, part) => text.startsWith(part)),
  ends_with: textTest((text, part) => text.endsWith(part)),
  fits: textTest(fits),
  /** Whether the folded text contains `part`, which is folded already. A search uses this. */
  mentions: textTest((text, part) => fold(text).includes(part)),
  fold: strict(['text'], 'text', ([text]) => fold(text) || null),
  // The locale of these two is always a literal.
  fold_in_locale: strict(['text', 'text'], 'text', ([text, locale]) => fold(text, locale) || null),
  sort_key: strict(['text', 'text'], 'text', ([text, locale]) => sortKey(text, locale)),
  lower: strict(['text'], 'text', ([text]) => text.toLowerCase()),
  upper: strict(['text'], 'text', ([text]) => text.toUpperCase()),
  proper: strict(['text'], 'text', ([text]) =>
    text.replace(
      /(\p{L})(\p{L}*)/gu,
      (_, first: string, rest: string) => first.toUpperCase() + rest.toLowerCase(),
    ),
  ),
  trim: strict(['text'], 'text', ([text]) => text.replace(/ +/g, ' ').replace(/^ | $/g, '') || null),
  left: strict(['text', 'number'], 'text', ([text, count]) => head(text, count.toNumber()) || null),
  right: strict(
    ['text', 'number'],
    'text',
    ([text, count]) => tail(text, characterCount(text) - count.toNumber()) || null,
  ),
  /** The text from a position on. The first character is at 1. */
  from: strict(['text', 'number'], 'text', ([text, start]) =>
    start.lt(1) ? null : tail(text, start.toNumber() - 1) || null,
  ),
  find: nullAware(['text', 'text', 'number'], 'number', ([text, part, start]) => {
    if (start === null || start.lt(1) || start.gt(characterCount(text ?? '') + 1)) return null;
    const rest = tail(text ?? '', start.toNumber() - 1);
    const at = rest.indexOf(part ?? '');
    return at < 0 ? null : start.plus(characterCount(rest.slice(0, at)));
  }),
  replace: fallible(
    nullAware(['text', 'text', 'text'], 'text', ([text, old, fresh]) =>
      text && old ? replaced(text, old, fresh ?? '') || null : text,
    ),
  ),
  replace_nth: fallible(
    nullAware(['text', 'text', 'text', 'number'], 'text', ([text, old, fresh, nth]) =>
      text && old && nth ? replaced(text, old, fresh ?? '', nth.toNumber()) || null : text,
    ),
  ),
  repeat: fallible(
    strict(['text', 'number'], 'text', ([text, count]) => {
      requireRoom(text, characterCount(text) * (count.toNumber() - 1));
      return count.lt(1) ? null : text.repeat(count.toNumber());
    }),
  ),
  /** One of the names that `|` separates. The first is at 1. */
  nth_name: strict(
    ['text', 'number'],
    'text',
    ([names, nth]) => names.split('|')[nth.toNumber() - 1] ?? null,
  ),
  number_of: strict(['text', 'boolean'], 'number', ([text, hasComma]) => typedNumber(text, hasComma)),
  boolean_text: strict(['boolean'], 'text', ([value]) => String(value)),
};
