/** What a person can pivot a table by, and the layout that they start with. */
import {
  hasChoices,
  isDated,
  isFile,
  isLink,
  isMultiline,
  isNumeric,
  isOnAScale,
} from '../../../core/fields/field-types.ts';
import type { AppView, EntityView } from '../../../core/protocol/app-view.ts';
import { MOST_GROUPINGS, type Total } from '../../../core/protocol/constants.ts';
import { readGrouping, writeGrouping } from '../../../core/protocol/selection.ts';
import type { Report, ReportForm } from '../../../core/protocol/table-view.ts';
import { columnAt, columnsOf, named, type Column } from '../../model/app.ts';
import { addsUp } from '../../model/sums.ts';

export const makesGroups = ({ field }: Column): boolean =>
  !isMultiline(field) && !isFile(field) && field.name !== 'id';

export const hasTotal = (total: Total, { field }: Column): boolean =>
  !field.multiple && (total === 'sum' || total === 'avg' ? isNumeric(field) : isOnAScale(field));

/** A date starts out by month. */
export const groupingOf = ({ path, field }: Column): string =>
  writeGrouping(path, isDated(field) ? 'month' : undefined);

/** The table's columns and fields, then the fields of the records that it links to. */
export function reportColumns(app: AppView, available: Column[], entity: EntityView): Column[] {
  const linked = entity.fields.flatMap(({ name, to, system }) => {
    const target = system ? undefined : named(app.entities, to);
    const fields = target?.fields.filter((field) => !field.system && field.name !== target.title) ?? [];
    return fields.map((field) => ({ path: `${name}.${field.name}` }));
  });
  const others = linked.filter(({ path }) => !available.some((column) => column.path === path));
  return [...available, ...columnsOf(app, entity, others)];
}

export function firstReport(form: ReportForm, columns: Column[], group: Column | null): Report {
  const own = columns.filter((column) => makesGroups(column) && !column.field.multiple);
  const [by] = [
    ...(form === 'line' ? own.filter(({ field }) => isDated(field)) : []),
    ...(group ? [group] : []),
    ...[hasChoices, isLink, isDated].flatMap((fits) => own.filter(({ field }) => fits(field))),
    ...own,
  ];
  const amount = own.find(({ path, field }) => !path.includes('.') && addsUp(field));
  return {
    form,
    rows: by ? [groupingOf(by)] : [],
    columns: [],
    measure: amount ? { total: 'sum', path: amount.path } : null,
  };
}

/** Without what this person cannot read, or what no longer fits its field. The headings say what is left. */
export function usableReport(
  app: AppView,
  entity: EntityView,
  { form, rows, columns, measure }: Report,
): Report {
  const usable = (groupings: string[]): string[] =>
    groupings.slice(0, MOST_GROUPINGS).flatMap((text) => {
      const { path, period } = readGrouping(text);
      const column = columnAt(app, entity, path);
      return column && makesGroups(column)
        ? writeGrouping(path, isDated(column.field) ? period : undefined)
        : [];
    });
  const measured = measure && columnAt(app, entity, measure.path);
  return {
    form,
    rows: usable(rows),
    columns: usable(columns),
    measure: measured && hasTotal(measure.total, measured) ? measure : null,
  };
}
