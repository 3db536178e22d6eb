/** Reads a spreadsheet's format codes, such as `dd mmm yyyy` and `#,##0.00`. */

/** Text that stands for itself, or a code in small letters. The minutes are `n` and `nn`, to tell them from months. */
export type MomentPiece = { text: string } | { code: string };

export interface NumberSection {
  before: string;
  after: string;
  /** Null where the section is only text. */
  digits: { leastWhole: number; leastPlaces: number; mostPlaces: number; isGrouped: boolean } | null;
  isPercent: boolean;
}

const MOST_DIGITS = 18;

/** Text in quotes, a character after a backslash, and a currency such as `[$€-407]`. */
export const QUOTED = String.raw`"[^"]*"|\\.|\[\$[^\]-]+(?:-\w+)?\]`;

const unquoted = (token: string): string | undefined =>
  /^(?:"([^"]*)"|\\(.)|\[\$([^\]-]+)(?:-\w+)?\])$/su.exec(token)?.slice(1).join('');

/** Null where it has a code that is not known. */
export function readMomentFormat(format: string): MomentPiece[] | null {
  const tokens = format.match(new RegExp(`${QUOTED}|am/pm|y+|m+|d+|h+|s+|.`, 'gisu')) ?? [];
  const isCode = (token: string): boolean => /^(am\/pm|y{1,4}|m{1,4}|d{1,4}|hh?|ss?)$/i.test(token);
  if (
    tokens.some(
      (token) => !isCode(token) && unquoted(token) === undefined && /[a-z0#?@*_;"[\]\\]/i.test(token),
    )
  )
    return null;
  const codes = tokens.map((token) => (isCode(token) ? token.toLowerCase() : ''));
  return codes.map((code, index) => {
    if (!code) return { text: unquoted(tokens[index]!) ?? tokens[index]! };
    const [before, after] = [codes.slice(0, index).findLast(Boolean), codes.slice(index + 1).find(Boolean)];
    const isMinutes = /^mm?$/.test(code) && (before?.startsWith('h') || after?.startsWith('s'));
    return { code: isMinutes ? code.replaceAll('m', 'n') : code };
  });
}

function readSection(tokens: string[]): NumberSection | null {
  const isDigits = (token: string): boolean => /^\.?[#0]/.test(token);
  const [digits, second] = tokens.filter(isDigits);
  const plain = tokens.filter((token) => !isDigits(token) && unquoted(token) === undefined);
  const percents = plain.filter((token) => token === '%').length;
  if (second || percents > 1 || plain.some((token) => /^[a-z?@*/.,"[\]\\]/i.test(token))) return null;
  // An underscore leaves room for the character after it.
  const texts = tokens.map((token) => unquoted(token) ?? (token.startsWith('_') ? ' ' : token));
  if (!digits) return { before: texts.join(''), after: '', digits: null, isPercent: false };
  const [found, whole = '', zeros = '', optional = ''] =
    /^(#*0*)(?:\.(?=.)(0*)(#*))?$/.exec(digits.replace(/\b,\b|(?<=#),(?=[#0])/g, '')) ?? [];
  if (!found || Math.max(whole.length, zeros.length + optional.length) > MOST_DIGITS) return null;
  const at = tokens.indexOf(digits);
  return {
    before: texts.slice(0, at).join(''),
    after: texts.slice(at + 1).join(''),
    isPercent: percents === 1,
    digits: {
      leastWhole: whole.replaceAll('#', '').length,
      leastPlaces: zeros.length,
      mostPlaces: zeros.length + optional.length,
      isGrouped: digits.includes(','),
    },
  };
}

/** The sections for positive numbers, negative ones and zero, as far as it has them. Null where it has a code that is not known. */
export function readNumberFormat(format: string): NumberSection[] | null {
  const sections: string[][] = [[]];
  for (const token of format.match(new RegExp(`${QUOTED}|_.|\\.?[#0][#0,.]*|.`, 'gsu')) ?? [])
    if (token === ';') sections.push([]);
    else sections.at(-1)!.push(token);
  const read = sections.map(readSection);
  return read.length <= 3 && read.every((section) => section !== null) ? read : null;
}

export const isClockCode = (code: string): boolean => /^[hnsa]/.test(code);
