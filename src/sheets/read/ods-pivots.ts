import { excelReference, placeOf } from './ods-formulas.ts';
import { PIVOT_PERIODS, PIVOT_TOTALS, type PivotField, type PivotTable } from './pivot-table.ts';
import type { Attributes } from './xlsx-archive.ts';

/** Gathers a document's pivot tables. */
export class OdsPivots {
  private readonly found: { sheet: string; pivot: PivotTable }[] = [];
  private pivot: PivotTable | null = null;
  private field: PivotField | null = null;
  private isValue = false;

  on(sheet: string): PivotTable[] {
    return this.found
      .filter((one) => one.sheet === sheet)
      .map(({ pivot }) => ({
        ...pivot,
        filters: pivot.filters.filter(({ hidden, chosen }) => hidden.length > 0 || chosen !== null),
      }));
  }

  open(tag: string, given: Attributes): void {
    const { pivot, field } = this;
    const name = given['table:name'];
    if (tag === 'data-pilot-table') {
      const place = placeOf(given['table:target-range-address']);
      const empty = { records: null, rows: [], columns: [], filters: [], values: [] };
      this.pivot = place && { ...place.range, name: name ?? '', ...empty };
      if (place) this.found.push({ sheet: place.sheet, pivot: this.pivot! });
    } else if (pivot && tag === 'source-cell-range') {
      pivot.records = excelReference(given['table:cell-range-address'] ?? '') ?? name ?? null;
    } else if (pivot && tag === 'data-pilot-field') {
      this.addField(pivot, given);
    } else if (pivot && this.isValue && tag === 'data-pilot-field-reference') {
      if (given['table:type'] !== 'none') pivot.values.at(-1)!.total = null;
    } else if (field && tag === 'data-pilot-member' && given['table:display'] === 'false') {
      field.hidden.push(name ?? '');
    } else if (field && tag === 'data-pilot-groups') {
      field.column = given['table:source-field-name'] ?? field.column;
      field.grouping = PIVOT_PERIODS.find((one) => one === given['table:grouped-by']) ?? 'other';
    }
  }

  private addField(pivot: PivotTable, given: Attributes): void {
    const [column, orientation] = [given['table:source-field-name'] ?? '', given['table:orientation']];
    this.isValue = orientation === 'data';
    this.field = null;
    if (this.isValue) {
      const total = PIVOT_TOTALS.find((one) => one === given['table:function']) ?? null;
      pivot.values.push({ label: given['tableooo:display-name'] ?? column, column, total });
    } else if (given['table:is-data-layout-field'] !== 'true') {
      this.field = { column, grouping: null, hidden: [], chosen: null };
      pivot.filters.push(this.field);
      if (orientation === 'row') pivot.rows.push(this.field);
      if (orientation === 'column') pivot.columns.push(this.field);
      if (orientation === 'page' && given['loext:ignore-selected-page'] !== 'true')
        this.field.chosen = given['table:selected-page'] || null;
    }
  }
}
