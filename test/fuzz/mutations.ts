import { createHash } from 'node:crypto';
import { expect } from 'vitest';

const SEED = process.env.NINEFOLD_TEST_SEED ?? '1';

export interface Dice {
  below(count: number): number;
  pick<T>(options: readonly T[]): T;
}

function diceFor(run: number): Dice {
  let throws = 0;
  const below = (count: number) =>
    createHash('sha1').update(`${SEED} ${run} ${throws++}`).digest().readUInt32BE() % count;
  return { below, pick: (options) => options[below(options.length)]! };
}

/**
 * `attempt` gives 'taken' or 'refused', and throws for anything else. Both must occur, or the
 * mutations are too mild or too wild to show anything. Each kind of fault is reported once.
 */
export async function fuzz<Input>(
  runs: number,
  make: (dice: Dice) => Input | Promise<Input>,
  attempt: (input: Input) => Promise<'taken' | 'refused'>,
) {
  const [outcomes, faults] = [new Set<string>(), new Map<string, string>()];
  for (let run = 0; run < Number(process.env.NINEFOLD_TEST_RUNS ?? runs); run++) {
    const input = await make(diceFor(run));
    try {
      outcomes.add(await attempt(input));
    } catch (error) {
      const { message, stack } = error as Error;
      const kind = message.replace(/".*"|\d+/g, '').slice(0, 60);
      if (!faults.has(kind)) faults.set(kind, `Seed ${SEED}, run ${run}: ${stack!.slice(0, 700)}`);
    }
  }
  expect([...faults.values()].join('\n\n')).toBe('');
  expect([...outcomes].sort()).toEqual(['refused', 'taken']);
}

export const ODD_WORDS = [
  ...'__proto__ constructor toString prototype length id version user admin public self me old null true select _deleted_at rowid'.split(
    ' ',
  ),
  ...'0 -0 -1 1.5 007 1e3 1e400 1e-400 0x10 1u NaN Infinity 2147483648 9007199254740993 999999999999999999 99999999999999999999999'.split(
    ' ',
  ),
  ...'0000-00-00 0001-01-01 2026-02-30 9999-12-31 24:00 2026-03-29T02:30 9999-12-31T23:59:59-14:00'.split(
    ' ',
  ),
  ...`' " \\ ? % _ $1 {} [] () {0} { } . , ; : - * & # | ! @ < > / = -- '' '\\u0000' '\\ud800' b'a' 😀 İ ß ٣`.split(
    ' ',
  ),
  ...[
    '',
    ' ',
    '\t',
    '\n',
    '\r',
    '\0',
    '\ud800',
    '\ufeff',
    '\u202e',
    '\u2028',
    'x'.repeat(70),
    'x'.repeat(3000),
  ],
];

/** Changes a few of the text's words, numbers and signs. */
export function mutateText(text: string, { below, pick }: Dice, words = ODD_WORDS) {
  const tokens = text.match(/\w+|[^]/gu) ?? [''];
  for (let left = 1 + below(3); left > 0; left--) {
    const at = below(tokens.length + 1);
    const stretch = (from: number) => tokens.slice(from, from + 1 + below(12)).join('');
    const isWord = (token = '') => /\w/.test(token);
    const alike = tokens.filter((token) => isWord(token) === isWord(tokens[at]));
    pick([
      () => tokens.splice(at, 1, pick(words)),
      () => tokens.splice(at, 1, pick(words)),
      () => tokens.splice(at, 0, pick(words)),
      () => tokens.splice(at, 1, pick([...alike, ''])),
      () => tokens.splice(at, 1, pick([...alike, ''])),
      () => tokens.splice(at, 1 + below(6)),
      () => tokens.splice(at, 0, stretch(below(tokens.length + 1))),
      () =>
        tokens.splice(
          at,
          0,
          stretch(at)
            .slice(0, 100)
            .repeat(pick([2, 30, 600])),
        ),
    ])();
  }
  return tokens.join('');
}

export function mutateBytes(original: Buffer, { below, pick }: Dice) {
  const bytes = Buffer.from(original);
  for (let left = 1 + below(4); left > 0; left--)
    bytes[below(bytes.length)] = pick([0, 0xff, 0x80, below(256)]);
  return below(6) === 0 ? bytes.subarray(0, below(bytes.length)) : bytes;
}
