import { LAST_ROW, rangeOf, sheetPrefix, type CellRange } from './xlsx-references.ts';

const SHEET = String.raw`\$?(?:'((?:[^']|'')*)'|([^.:'\]]*))`;
const CELL = String.raw`\.([$A-Z\d]+)`;
const ADDRESS = new RegExp(`^${SHEET}${CELL}(?::${SHEET}${CELL})?$`, 'i');
const WHOLE_COLUMNS = new RegExp(String.raw`^(\$?[A-Z]+)\$1:(\$?[A-Z]+)\$${LAST_ROW}$`);

function parseAddress(address: string): { sheet: string; lastSheet: string; cells: string } | null {
  const match = ADDRESS.exec(address);
  if (!match) return null;
  const [, quoted, plain, first, lastQuoted, lastPlain, last] = match;
  const sheet = quoted?.replaceAll("''", "'") ?? plain ?? '';
  const lastSheet = lastQuoted?.replaceAll("''", "'") ?? (lastPlain || sheet);
  return { sheet, lastSheet, cells: last ? `${first}:${last}` : first! };
}

/** Reads `$Orders.A1:Orders.F9`. */
export function placeOf(address = ''): { sheet: string; range: CellRange } | null {
  const parsed = parseAddress(address);
  const range = parsed && rangeOf(parsed.cells);
  return range && { sheet: parsed.sheet, range };
}

/** An address such as `$Orders.A1:.F9`, as Excel spells it. Null for what is no address within the file. */
export function excelReference(address: string): string | null {
  if (address.includes('#REF!')) return '#REF!';
  const parsed = parseAddress(address);
  if (!parsed) return null;
  const { sheet, lastSheet, cells } = parsed;
  const prefix = sheet === '' ? '' : sheetPrefix(sheet === lastSheet ? sheet : `${sheet}:${lastSheet}`);
  return prefix + cells.replace(WHOLE_COLUMNS, '$1:$2');
}

/** The functions that Excel has under another name. */
const RENAMED: Record<string, string> = {
  CEILING: 'CEILING.MATH',
  FLOOR: 'FLOOR.MATH',
  FORMULA: 'FORMULATEXT',
};

const TOKEN =
  /"(?:[^"]|"")*"|\[(?:'(?:[^']|'')*'|[^[\]'])*\]|\{(?:"(?:[^"]|"")*"|[^"}])*\}|[\p{L}_][\p{L}\d_.]*\(?|[;~!]/gu;
const OPERATORS: Record<string, string> = { ';': ',', '~': ',', '!': ' ' };

/** An OpenFormula text such as `of:=SUM([.A1:.A9];2)`, in Excel's spelling and without its `=`. */
export function excelFormula(written: string): string {
  const [, dialect, text = ''] = /^(?:([a-z]+):(?==))?=?(.*)$/s.exec(written) ?? [];
  if (dialect === 'msoxl') return text;
  return text.replace(TOKEN, (token, at: number) => {
    if (token.startsWith('[')) return excelReference(token.slice(1, -1)) ?? token;
    if (token.startsWith('{'))
      return token.replace(/"(?:[^"]|"")*"|[;|]/g, (part) => ({ ';': ',', '|': ';' })[part] ?? part);
    if (!token.endsWith('(')) {
      // The mark at the end of an error such as #DIV/0! is no operator.
      const endsError = token === '!' && /#[A-Z/\d]+$/.test(text.slice(Math.max(0, at - 8), at));
      return endsError || token.length > 1 ? token : (OPERATORS[token] ?? token);
    }
    const name = token.slice(0, -1);
    return `${RENAMED[name.toUpperCase()] ?? name.replace(/^(?:COM\.MICROSOFT|LEGACY)\./i, '')}(`;
  });
}
