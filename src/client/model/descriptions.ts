import { isNumeric, traitsOf } from '../../core/fields/field-types.ts';
import { formatFieldValue } from '../../core/format/field-value.ts';
import { measuredIn } from '../../core/format/numbers.ts';
import { groupBy } from '../../core/group-by.ts';
import type { AppView, EntityView } from '../../core/protocol/app-view.ts';
import type { RecordJson } from '../../core/protocol/records.ts';
import { fieldOf, named } from './app.ts';
import { cellAt, isBlank, titleOf } from './values.ts';

/** How a record is named among others. */
export interface Description {
  label: string;
  /** What tells it from those of the same label. It may be empty. */
  detail: string;
}

const SEPARATOR = ' · ';
/** A record with no title is named by this many of its details. */
const NAMING_DETAILS = 2;

function detailText(
  app: AppView,
  entity: EntityView,
  record: RecordJson,
  name: string,
  within?: string,
): string {
  const [field, cell] = [fieldOf(entity, name), cellAt(record, name)];
  if (!field || !cell || isBlank(cell.value) || cell.value === within) return '';
  if (field.to) {
    const target = named(app.entities, field.to);
    return target && cell.title ? titleOf(target, { id: '', _title: cell.title }) : '';
  }
  const text = formatFieldValue(cell.value, measuredIn(field, cell.title), app);
  // A bare number could be anything.
  return isNumeric(field) && !field.identifies ? `${field.label} ${text}` : text;
}

/** What stands beside every title: a line's parent, and a code or another text. */
function usualDetails({ columns, details, fields, key, owned_by }: EntityView): string[] {
  const text = columns.find(
    ({ path }) => details.includes(path) && traitsOf(named(fields, path)!).distinguishes,
  );
  return [owned_by, text?.path ?? key].flatMap((name) => (name && details.includes(name) ? name : []));
}

/**
 * Names each record, with as many of the entity's `details` as it takes to tell it from the others. `within` is the id of
 * the record on whose page they stand, which need not be named.
 */
export function describeRecords(
  app: AppView,
  entity: EntityView,
  records: RecordJson[],
  within?: string,
): Description[] {
  const usual = usualDetails(entity);
  const described = records.map((record) => {
    const texts = new Map(
      entity.details.map((name) => [name, detailText(app, entity, record, name, within)]),
    );
    const naming = record._title
      ? []
      : entity.details.filter((name) => texts.get(name) && name !== 'created_at').slice(0, NAMING_DETAILS);
    const label = naming.map((name) => texts.get(name)).join(SEPARATOR) || titleOf(entity, record);
    // An outline shows what a record is below by its indentation.
    const path = record._outline
      ? ''
      : (record._path ?? []).map(({ title }) => title ?? entity.label).join(' › ');
    const shown = path ? [path] : usual.flatMap((name) => (!naming.includes(name) && texts.get(name)) || []);
    return { label, shown, texts };
  });
  for (const name of entity.details) {
    for (const alike of groupBy(described, ({ label, shown }) => JSON.stringify([label, shown])).values()) {
      if (new Set(alike.map(({ texts }) => texts.get(name))).size === 1) continue;
      for (const { shown, texts } of alike) if (texts.get(name)) shown.push(texts.get(name)!);
    }
  }
  return described.map(({ label, shown }) => ({ label, detail: shown.join(SEPARATOR) }));
}

/** The record's title or, if it has none, its first details. */
export function nameOf(app: AppView, entity: EntityView, record: RecordJson): string {
  return describeRecords(app, entity, [record])[0]!.label;
}

/** Each record's name in one text, which has its detail only where another has the same label. */
export function distinctNames(descriptions: Description[]): string[] {
  const byLabel = groupBy(descriptions, ({ label }) => label);
  return descriptions.map(({ label, detail }) =>
    detail && byLabel.get(label)!.length > 1 ? label + SEPARATOR + detail : label,
  );
}
