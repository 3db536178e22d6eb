/** Cuts a formula in spreadsheet spelling into tokens. It refuses nothing, so that it can read what is half typed. */
import { localeSpelling } from '../values/locale-spelling.ts';
import type { Span } from './faults.ts';

export interface Token extends Span {
  /** `word` is a label or a function's name as it stands, and `label` one in brackets. */
  kind: 'number' | 'text' | 'word' | 'label' | 'cell' | 'sign';
  value: string;
  /** Whether its closing quote or bracket is missing. */
  isOpen?: boolean;
}

export const hasDecimalComma = (locale: string): boolean => localeSpelling(locale).decimal === 'comma';

/** What stands between a function's arguments. */
export const separatorOf = (locale: string): string => (hasDecimalComma(locale) ? ';' : ',');

const CELL = String.raw`\$?[A-Z]{1,3}\$?\d+`;
const WORD = String.raw`[\p{L}\p{M}\p{N}_]`;
const SIGNS: Record<string, string> = {
  '==': '=',
  '!=': '<>',
  '≠': '<>',
  '≤': '<=',
  '≥': '>=',
  '×': '*',
  '÷': '/',
  '−': '-',
  '–': '-',
};

export const looksLikeCell = (word: string): boolean => new RegExp(`^${CELL}$`, 'i').test(word);

type Reader = [pattern: RegExp, read: (found: RegExpExecArray) => Omit<Token, keyof Span>];

const enclosed =
  (kind: Token['kind'], unescape = (text: string): string => text): Reader[1] =>
  ([, inner, close]) => ({ kind, value: unescape(inner!), isOpen: !close });

// As in a spreadsheet's tables, an apostrophe lets a label have a bracket in it.
const label = enclosed('label', (text) => text.replace(/'([[\]'#@])/g, '$1').trim());

const readers = (mark: string): Reader[] => [
  [
    new RegExp(
      String.raw`(?:'[^']+'|${WORD}+)!(?!=)[\w$:]+|(?:${CELL}|\$?[A-Z]{1,3}):(?:${CELL}|\$?[A-Z]{1,3})\b|(?=\w*\$)${CELL}`,
      'iuy',
    ),
    ([value]) => ({ kind: 'cell', value }),
  ],
  [/"((?:""|[^"])*)(")?/y, enclosed('text', (text) => text.replaceAll('""', '"'))],
  [/[“”„«»]([^“”"«»]*)([“”"«»])?/y, enclosed('text')],
  [/['‘’‚]([^'‘’]*)(['‘’])?/y, enclosed('text')],
  [/\[@\s*\[((?:'[[\]'#@]|[^\]])*)(\]\s*\])?/y, label],
  [/\[@?((?:'[[\]'#@]|[^\]])*)(\])?/y, label],
  [/\{([^}]*)(\})?/y, label],
  [
    new RegExp(String.raw`(?:\d+(?:[${mark}]\d+)?|\.\d+)(?:e[+-]?\d{1,2})?(?!${WORD})`, 'iuy'),
    ([value]) => ({ kind: 'number', value }),
  ],
  // Words in a row can only be one label.
  [
    new RegExp(String.raw`${WORD}+(?:[ \u00a0'’]+${WORD}+)*`, 'uy'),
    ([value]) => ({ kind: 'word', value: value.replace(/\s+/g, ' ') }),
  ],
  [/<>|[<>=!]=|./suy, ([sign]) => ({ kind: 'sign', value: SIGNS[sign] ?? sign })],
];

const READERS = { point: readers('.'), comma: readers('.,') };

/** Leaves out the `=` that a formula starts with. */
export function tokensOf(text: string, locale: string): Token[] {
  const tokens: Token[] = [];
  let start = /^\s*=?/.exec(text)![0].length;
  while (start < text.length) {
    if (/[\s\u200b\u2060]/.test(text.charAt(start))) start++;
    else
      for (const [pattern, read] of READERS[localeSpelling(locale).decimal]) {
        pattern.lastIndex = start;
        const found = pattern.exec(text);
        if (!found) continue;
        tokens.push({ ...read(found), start, end: (start = pattern.lastIndex) });
        break;
      }
  }
  return tokens;
}

export const isSign = (token: Token | undefined, ...signs: string[]): boolean =>
  token?.kind === 'sign' && signs.includes(token.value);

export const isName = (token: Token | undefined): token is Token & { kind: 'word' | 'label' } =>
  token?.kind === 'word' || token?.kind === 'label';
