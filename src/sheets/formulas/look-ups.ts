/** A look-up becomes a path where a link leads to the record, and otherwise a search of the other table. */
import { isInteger } from '../../core/fields/field-types.ts';
import type { Formula } from '../../core/formulas/formula.ts';
import { isStoredNumber } from '../../core/values/number-text.ts';
import { mayNameRecord } from '../infer/column-type.ts';
import { isUnique, type DraftColumn } from '../infer/draft.ts';
import { isBlank, textOf } from '../read/source.ts';
import { pathOf } from './constants.ts';
import { cellsOfRange, fixedCell, literalOf, numberOf } from './fixed-cells.ts';
import {
  isExactMatch,
  isMatch,
  lineOf,
  linesIn,
  placeNumber,
  type IndexedLookUp,
  type LookUp,
} from './look-up-forms.ts';
import { refuse } from './obstacles.ts';
import { columnsIn } from './places.ts';
import { callOf, originOf, recordOf, type Reading, type Resolver } from './resolver.ts';
import { areaNode, areaOf, isOneCell, type Area, type Node } from './nodes.ts';

/** A look-up that picks its column by a heading is written out once for each of at most this many. */
const MOST_COLUMNS = 20;

const isWritten = ({ kind }: Formula): boolean => kind === 'text' || kind === 'number';
const sameText = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

/** The column of a table that a range runs down. */
function columnOf(resolver: Resolver, node: Node): DraftColumn | undefined {
  const area = areaOf(node);
  const table = area && area.left === area.right && resolver.tableOf(area);
  return table && (area.bottom > area.top || table.table.rows === 1) ? columnsIn(table, area)[0] : undefined;
}

/** The path to the record that has the key, if a link leads there or can be worked out. */
async function pathTo(resolver: Resolver, key: Formula, keys: DraftColumn): Promise<string[] | null> {
  const origin = originOf(key);
  if (!origin || !isUnique(keys)) return null;
  const { column, path } = origin;
  if (column === keys) return path;
  const isOwn = path.join() === resolver.place.own.join() && column.parent === resolver.place.table;
  if (!isOwn || keys.target || !(mayNameRecord(keys) || isInteger(keys))) return null;
  return [...path, await resolver.app.linkBy(column, keys)];
}

/** A look-up in cells that are no table's column, such as a row of headings or a few pairs beside the table. */
async function amongCells(resolver: Resolver, key: Formula, lookUp: LookUp, area: Area): Promise<Formula[]> {
  const results = areaOf(lookUp.results) ?? refuse('unsupported');
  const isAcross = results.top === results.bottom;
  const pairs: [Formula, Formula][] = [];
  for (const { area: one, cell } of await cellsOfRange(area)) {
    if (isBlank(cell) || (isWritten(key) && lookUp.mode === 0 && !sameText(textOf(cell), key.value)))
      continue;
    const step = one.top - area.top + one.left - area.left;
    const [top, left] = isAcross ? [results.top, results.left + step] : [results.top + step, results.left];
    const result = { ...results, top, bottom: top, left, right: left };
    const isOwnRow = isAcross && result.movesTop;
    const found = await (isOwnRow
      ? resolver.value(areaNode(result))
      : fixedCell(resolver, result, !isWritten(key)));
    // The label of a setting is no setting itself.
    pairs.push([literalOf(cell), found]);
  }
  return [0, 1].map((side) => callOf('ARRAY', ...pairs.map((pair) => pair[side]!)));
}

async function resolveOne(resolver: Resolver, lookUp: LookUp, reading: Reading): Promise<Formula> {
  const { mode, backwards } = lookUp;
  const keyColumn = columnOf(resolver, lookUp.keys);
  // Of several columns, the cell that has the formula shows the first.
  if (keyColumn && areaOf(lookUp.results) && linesIn(lookUp.results, false) > 1)
    return resolveOne(resolver, { ...lookUp, results: lineOf(lookUp.results, 1) }, reading);
  let key = await resolver.value(lookUp.key, reading);
  const otherwise = lookUp.otherwise && (await resolver.value(lookUp.otherwise, reading));
  const orElse = (found: Formula): Formula => (otherwise ? callOf('IFNA', found, otherwise) : found);
  const [area, resultColumn] = [areaOf(lookUp.keys), columnOf(resolver, lookUp.results)];

  let keys: Formula, results: Formula;
  if (area && !keyColumn && !(area.movesBottom && resolver.tableOf(area))) {
    [keys, results] = (await amongCells(resolver, key, lookUp, area)) as [Formula, Formula];
    if (isWritten(key) && mode === 0) return results.args[0] ?? otherwise ?? callOf('NA');
  } else {
    keys = await resolver.value(lookUp.keys, { asList: true });
    const isOfTable = keys.kind === 'path' && keys.args[0]!.value.startsWith('db.');
    const isPair = isOfTable && keyColumn && keyColumn.parent === resultColumn?.parent;
    const path = isPair && mode === 0 ? await pathTo(resolver, key, keyColumn) : null;
    if (path) return orElse(await resolver.cell(path, resultColumn!));
    results = await resolver.value(lookUp.results, { asList: true });
    const [mine, theirs] = [originOf(key), originOf(keys)];
    if (mode === 0 && keyColumn?.target && mine && mine.column === theirs?.column)
      [key, keys] = [recordOf(mine), pathOf(...theirs.path)];
  }
  if (mode === -1 && !backwards) return orElse(callOf('LOOKUP', key, keys, results));
  if (mode === 0 && !backwards) return orElse(callOf('XLOOKUP', key, keys, results));
  const options = [otherwise ?? callOf('NA'), numberOf(mode), ...(backwards ? [numberOf(-1)] : [])];
  return callOf('XLOOKUP', key, keys, results, ...options);
}

/** A look-up whose column is given by a number, or by the place of a heading among others. */
async function resolveIndexed(resolver: Resolver, lookUp: IndexedLookUp, reading: Reading): Promise<Formula> {
  const { table, index, across } = lookUp;
  const at = (number: number): Promise<Formula> =>
    resolveOne(resolver, { ...lookUp, results: lineOf(table, number, across) }, reading);
  const cell = areaOf(index);
  const written = cell && isOneCell(cell) && !cell.movesTop ? (await cellsOfRange(cell))[0]!.cell : '';
  const number = isStoredNumber(written) ? Number(written.text) : placeNumber(index, resolver.place.position);
  if (number !== null) return at(number);

  const headings = isMatch(index) && isExactMatch(index) ? areaOf(index.args[1]) : undefined;
  if (!headings || columnOf(resolver, index.args[1]!)) return refuse('computedRange');
  const wanted = await resolver.value(index.args[0]!, reading);
  const cells = (await cellsOfRange(headings)).map((one) => one.cell);
  if (isWritten(wanted)) return at(cells.findIndex((one) => sameText(textOf(one), wanted.value)) + 1);
  if (cells.length > MOST_COLUMNS) refuse('tooLong');
  const keys = columnOf(resolver, lookUp.keys) ?? null;
  const cases: Formula[] = [];
  for (const [place, heading] of cells.entries())
    if (!isBlank(heading) && columnOf(resolver, lineOf(table, place + 1, across)) !== keys)
      cases.push(literalOf(heading), await at(place + 1));
  return callOf('SWITCH', wanted, ...cases);
}

export function resolveLookUp(
  resolver: Resolver,
  lookUp: LookUp | IndexedLookUp,
  reading: Reading,
): Promise<Formula> {
  return 'index' in lookUp
    ? resolveIndexed(resolver, lookUp, reading)
    : resolveOne(resolver, lookUp, reading);
}
