import {
  PIVOT_PERIODS,
  PIVOT_TOTALS,
  type PivotField,
  type PivotTable,
  type PivotValue,
} from './pivot-table.ts';
import type { TableRange } from './table-ranges.ts';
import { isTrue, type Relation, type XlsxArchive } from './xlsx-archive.ts';
import { rangeOf, sheetPrefix } from './xlsx-references.ts';
import { unescaped } from './xlsx-text.ts';

function partsOf(archive: XlsxArchive, relations: Map<string, Relation>, wanted: string): string[] {
  return [...relations.values()].flatMap(({ type, part }) =>
    type === wanted && archive.sizeOf(part) ? [part] : [],
  );
}

/** The tables of the sheet that has these relations. */
export async function readTableRanges(
  archive: XlsxArchive,
  relations: Map<string, Relation>,
): Promise<TableRange[]> {
  const tables: TableRange[] = [];
  for (const part of partsOf(archive, relations, 'table')) {
    const columns: string[] = [];
    await archive.parse(part, {
      open(tag, { ref, name = '', displayName = name, headerRowCount, totalsRowCount }) {
        if (tag === 'tableColumn') columns.push(unescaped(name));
        const range = tag === 'table' && rangeOf(ref);
        if (!range) return;
        const [hasHeader, hasTotals] = [headerRowCount !== '0', Number(totalsRowCount) > 0];
        tables.push({ ...range, name: displayName, columns, hasHeader, hasTotals });
      },
    });
  }
  return tables;
}

/** What pivot tables share: where their records are, and the values that each column had. */
interface PivotCache {
  records: string | null;
  fields: { name: string; items: string[]; base: number | null; grouping: PivotField['grouping'] }[];
}

async function readCache(archive: XlsxArchive, part: string): Promise<PivotCache> {
  const cache: PivotCache = { records: null, fields: [] };
  await archive.parse(part, {
    open(tag, attributes) {
      const { name, sheet, ref, v = '', base, groupBy } = attributes;
      const field = cache.fields.at(-1);
      if (tag === 'worksheetSource' && !Object.keys(attributes).some((key) => key.endsWith(':id')))
        cache.records = name ?? (sheet && ref ? sheetPrefix(sheet) + ref : null);
      if (tag === 'cacheField')
        cache.fields.push({ name: unescaped(name ?? ''), items: [], base: null, grouping: null });
      if (!field) return;
      if (tag === 'd') field.items.push(v.replace('T00:00:00', '').replace('T', ' '));
      if (/^[snbem]$/.test(tag)) field.items.push(unescaped(v));
      if (tag === 'fieldGroup' && base !== undefined) field.base = Number(base);
      if (tag === 'rangePr' || tag === 'discretePr')
        field.grouping = PIVOT_PERIODS.find((one) => one === groupBy) ?? 'other';
    },
  });
  return cache;
}

async function readPivot(archive: XlsxArchive, part: string, cache: PivotCache): Promise<PivotTable | null> {
  const columnAt = (index: number): string => {
    const field = cache.fields[index];
    return (cache.fields[field?.base ?? index] ?? field)?.name ?? '';
  };
  const fields: { field: PivotField; items: string[] }[] = [];
  const axes = { rows: [] as PivotField[], columns: [] as PivotField[], filters: [] as PivotField[] };
  const values: PivotValue[] = [];
  let [title, place, axis] = ['', '', axes.rows];
  await archive.parse(part, {
    open(tag, { name, ref = '', x, h, fld, item, subtotal = 'sum', showDataAs = 'normal' }) {
      if (tag === 'pivotTableDefinition') title = name ?? '';
      else if (tag === 'location') place = ref;
      else if (tag === 'colFields') axis = axes.columns;
      else if (tag === 'pivotField') {
        const grouping = cache.fields[fields.length]?.grouping ?? null;
        fields.push({
          field: { column: columnAt(fields.length), grouping, hidden: [], chosen: null },
          items: [],
        });
      } else if (tag === 'item' && x !== undefined) {
        const text = cache.fields[fields.length - 1]?.items[Number(x)] ?? '';
        fields.at(-1)?.items.push(text);
        if (isTrue(h)) fields.at(-1)?.field.hidden.push(text);
      } else if (tag === 'field' && fields[Number(x)]) axis.push(fields[Number(x)]!.field);
      else if (tag === 'pageField' && fields[Number(fld)]) {
        const { field, items } = fields[Number(fld)]!;
        field.chosen = items[Number(item)] ?? null;
      } else if (tag === 'dataField') {
        const total = (showDataAs === 'normal' && PIVOT_TOTALS.find((one) => one === subtotal)) || null;
        values.push({ label: unescaped(name ?? ''), column: columnAt(Number(fld)), total });
      }
    },
  });
  // A slicer hides values of a field that is on no axis.
  axes.filters = fields
    .map(({ field }) => field)
    .filter(({ hidden, chosen }) => hidden.length > 0 || chosen !== null);
  const range = rangeOf(place);
  return range && { ...range, name: title, records: cache.records, ...axes, values };
}

/** The pivot tables of the sheet that has these relations. */
export async function readPivots(
  archive: XlsxArchive,
  relations: Map<string, Relation>,
): Promise<PivotTable[]> {
  const caches = new Map<string | undefined, PivotCache>();
  const pivots: PivotTable[] = [];
  for (const part of partsOf(archive, relations, 'pivotTable')) {
    const cachePart = archive.partOf(await archive.relationsOf(part), 'pivotCacheDefinition');
    if (cachePart && !caches.has(cachePart)) caches.set(cachePart, await readCache(archive, cachePart));
    const pivot = await readPivot(archive, part, caches.get(cachePart) ?? { records: null, fields: [] });
    if (pivot) pivots.push(pivot);
  }
  return pivots;
}
