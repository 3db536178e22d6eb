/** Writes the criteria of a total as a spreadsheet's condition on one record, which is then translated like any formula. */
import { isDated, isNumeric } from '../../core/fields/field-types.ts';
import { areaOf, isOneCell, type Area, type Node } from '../formulas/nodes.ts';
import { isComplete, type DraftColumn } from '../infer/draft.ts';
import { textOf, type SheetCell } from '../read/source.ts';
import { columnLetters, sheetPrefix } from '../read/xlsx-references.ts';
import type { Criterion } from './figures.ts';

/** The value of a cell of the summary itself, such as a label. */
export type OwnCell = (area: Area) => SheetCell | undefined;

const quote = (text: string): string => `"${text.replaceAll('"', '""')}"`;

function literal(text: string): string {
  const date = /^(\d{4})-(\d\d)-(\d\d)(?:T00:00:00)?$/.exec(text);
  if (date) return `DATE(${date.slice(1).map(Number).join()})`;
  return /^(-?\d+(\.\d+)?|TRUE|FALSE)$/i.test(text) ? text : quote(text);
}

/** The formula's text. The summary's own cells are written out, as it has no place in the app. */
function printed(node: Node, own: OwnCell): string {
  const area = areaOf(node);
  if (area) {
    const cell = isOneCell(area) ? own(area) : undefined;
    if (cell !== undefined) return literal(textOf(cell).trim());
    const [first, last] = [
      `$${columnLetters(area.left)}$${area.top}`,
      `$${columnLetters(area.right)}$${area.bottom}`,
    ];
    return sheetPrefix(area.sheet.sheet ?? '') + (first === last ? first : `${first}:${last}`);
  }
  const args = node.args.map((arg) => printed(arg, own));
  if (node.kind === 'call') return `${node.value}(${args.join()})`;
  if (node.kind !== 'operator') return node.kind === 'text' ? quote(node.value) : node.value;
  return args.length > 1
    ? `(${args.join(node.value)})`
    : node.value === '%'
      ? `${args[0]}%`
      : node.value + args[0];
}

/** The text of a criterion that is written out, or stands in the summary. */
export function plainTest(test: Node, own: OwnCell): string | undefined {
  const area = areaOf(test);
  if (area) return isOneCell(area) && own(area) !== undefined ? textOf(own(area)).trim() : undefined;
  if (test.kind === 'call') return /^(TRUE|FALSE)$/.test(test.value) ? test.value : undefined;
  if (test.kind !== 'operator') return test.value;
  const parts = test.value === '&' ? test.args.map((arg) => plainTest(arg, own)) : [undefined];
  return parts.includes(undefined) ? undefined : parts.join('');
}

/** The cell of the column in the row after the header, where conditions are taken to stand. */
export function firstCell({ column, parent }: DraftColumn): { text: string; row: number } {
  const row = parent.table.columns.reduce(
    (least, { profile }) => Math.min(least, profile.values?.values().next().value?.row ?? Infinity),
    Infinity,
  );
  const first = Number.isFinite(row) ? row : (parent.table.headerRow ?? 0) + 1;
  return { text: columnLetters(column.position) + first, row: first };
}

export function comparison(column: DraftColumn, sign: string, text: string): string {
  const isValue = isNumeric(column) || isDated(column) || /^(true|false)$/i.test(text);
  return firstCell(column).text + sign + (isValue && text !== '' ? literal(text) : quote(text));
}

/** Null where every record meets the criterion, and undefined where it cannot be written. */
export function conditionOf({ column, test }: Criterion, own: OwnCell): string | null | undefined {
  const cell = firstCell(column).text;
  const [left, right] = test.args;
  const plain = plainTest(test, own);
  const lead =
    plain ?? (test.kind === 'operator' && test.value === '&' && left?.kind === 'text' ? left.value : '');
  const [, sign = '=', text = ''] = /^(<>|[<>]?=|[<>])?(.*)$/s.exec(lead) ?? [];
  // An empty cell counts as 0 in a comparison, but meets no such criterion.
  const guarded = (condition: string): string =>
    /^<=?$/.test(sign) || (sign.startsWith('>') && text !== '' && Number(text) <= 0 && sign + text !== '>0')
      ? `AND(${cell}<>"",${condition})`
      : condition;
  if (plain === undefined)
    return text === '' ? guarded(cell + sign + printed(lead === '' ? test : right!, own)) : undefined;
  if (plain === '<>' || /^(\?\*|\*)$/.test(plain)) return isComplete(column) ? null : `${cell}<>""`;
  if (!/[*?]/.test(text)) return guarded(comparison(column, sign, text));

  const [, before, part, after] = /^(\*?)([^*?~]+)(\*?)$/.exec(text) ?? [];
  if (part === undefined || !['=', '<>'].includes(sign)) return undefined;
  const holds =
    before && after
      ? `ISNUMBER(SEARCH(${quote(part)},${cell}))`
      : `${before ? 'RIGHT' : 'LEFT'}(${cell},${part.length})=${quote(part)}`;
  return sign === '=' ? holds : `NOT(${holds})`;
}
