import { fieldOf, type Field } from '../../../core/definition/model.ts';
import { entityAt, entityThing } from '../../../core/definition/things.ts';
import { asText, path, self } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { dateAt } from '../../../core/expression/time-functions.ts';
import { emptyValue, isEmpty, parseFieldValue } from '../../../core/fields/field-types.ts';
import { numberInSeries, placeInSeries, seriesOn } from '../../../core/fields/sequence.ts';
import type { Column } from '../../../core/migration/columns.ts';
import { convertValues, type Conversion } from '../../../core/migration/convert.ts';
import type { Finding } from '../../../core/protocol/plan.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { SAMPLES } from '../../db/entities/census.ts';
import type { Survey } from './survey.ts';

const MOST_NAMED = 8;

export interface Outcome {
  count: number;
  ids: string[];
  values: FieldValue[];
  /** The first few different reasons, or stranded values. */
  details: Set<string>;
}

const itemsOf = (value: FieldValue | undefined): (string | number | boolean)[] =>
  isEmpty(value) ? [] : Array.isArray(value) ? value : [value!];

/** Takes one column's values from the applied definition to the next, record by record, and counts what befalls them. */
export class Carrier {
  readonly outcomes = new Map<Finding['kind'], Outcome>();
  /** The highest number in each series of a sequence. */
  readonly counters = new Map<string, number>();
  /** What it needs of each record: the old value, the fill, and the time of its making. */
  readonly inputs: Expression[];
  private readonly conversion: Conversion;
  private readonly targets = new Map<string, string | null>();

  constructor(
    private readonly survey: Survey,
    readonly column: Column,
  ) {
    const { field, from, fill, converts } = column;
    const entity = entityAt(
      survey.migration.before,
      survey.migration.origins.get(entityThing(field.entity)),
    )!;
    const old = from && path(entity, [from]);
    const named = (value: Expression): Expression =>
      value.type.kind === 'record' && !this.isTarget(value) ? asText(value) : value;
    const filling = fill && (fill.type.kind === 'list' && fill.kind !== 'field' ? asText(fill) : named(fill));
    const made = field.type === 'sequence' ? path(entity, [fieldOf(entity, 'created_at')]) : null;
    this.inputs = [old && (converts ? named(old) : old), filling, made].filter((input) => input !== null);
    const find = (text: string): string | undefined =>
      field.type === 'file'
        ? from?.type === 'file'
          ? text
          : undefined
        : (this.targets.get(text.toLowerCase()) ?? undefined);
    this.conversion = { to: field, timezone: survey.migration.after.timezone, find };
  }

  /** Reads what must be known before the first record: the names of a ref's targets, and the numbers that are taken. */
  async prepare(): Promise<void> {
    const { survey, column } = this;
    const { field, from } = column;
    const target =
      field.target &&
      entityAt(survey.migration.before, survey.migration.origins.get(entityThing(field.target)));
    if (target && column.way === 'computed') {
      const extras = [asText(path(target, [target.key])), asText(self(target))];
      const [keys, titles] = [this.targets, new Map<string, string | null>()];
      for await (const page of survey.pages({ entity: target, fields: [], extras })) {
        for (const { row, extras: names } of page) {
          const [id, key, title] = [
            row.id as string,
            ...names.map((name) =>
              String(name ?? '')
                .trim()
                .toLowerCase(),
            ),
          ];
          keys.set(id, id).set(key!, keys.has(key!) && keys.get(key!) !== id ? null : id);
          titles.set(title!, titles.has(title!) ? null : id);
        }
      }
      for (const [title, id] of titles) if (!keys.has(title)) keys.set(title, id);
    }
    if (field.type !== 'sequence' || !from || column.way === 'kept') return;
    for await (const page of survey.pages({ entity: from.entity, fields: [from], trash: 'too' }))
      for (const { row } of page) this.advance(String(row[from.name]));
  }

  /** The record's new value. Records in the trash are converted like any, but meet the field's limits only when they come back. */
  carry(id: string, inputs: FieldValue[], inTrash: boolean): FieldValue {
    const { field, from, fill, fallback, way } = this.column;
    const old = from ? inputs[0]! : null;
    let value = way === 'kept' ? old : this.converted(id, old);
    if (isEmpty(value) && way !== 'kept') {
      const given = fill && convertValues(this.listed(inputs[from ? 1 : 0]), this.conversion);
      if (fill && !given)
        this.note('misfit', id, inputs[from ? 1 : 0]!, this.survey.words.fillMisfit(field.type));
      value = !isEmpty(given?.value)
        ? given!.value
        : field.type === 'sequence'
          ? this.nextNumber(inputs.at(-1) as string)
          : (fallback ?? value);
      if (!isEmpty(value)) this.note('filled', id, value);
    }
    if (field.type === 'sequence' && typeof value === 'string') this.advance(value);
    return this.judged(id, value, inTrash);
  }

  private isTarget({ type }: Expression): boolean {
    const { field } = this.column;
    const origin = field.target && this.survey.migration.origins.get(entityThing(field.target));
    return type.kind === 'record' && origin === entityThing(type.entity);
  }

  /** A text lists a multiple choice's values with commas, unless it is one of them. */
  private listed(value: FieldValue | undefined): (string | number | boolean)[] {
    const { multiple, values } = this.column.field;
    const isList =
      typeof value === 'string' &&
      multiple &&
      values?.every((choice) => choice.value !== value) &&
      !this.column.map.has(value);
    return isList
      ? value
          .split(/[,;]/)
          .map((item) => item.trim())
          .filter(Boolean)
      : itemsOf(value);
  }

  private converted(id: string, old: FieldValue): FieldValue {
    const { field, map, converts } = this.column;
    const items = this.listed(old);
    const isMapped = map.size > 0 && items.some((item) => map.has(String(item)));
    if (items.length === 0 || (!isMapped && !converts)) return items.length === 0 ? emptyValue(field) : old;
    const mapped = items.flatMap((item) => (map.has(String(item)) ? (map.get(String(item)) ?? []) : item));
    const result = convertValues(mapped, this.conversion);
    const kind = !result
      ? 'not_converted'
      : mapped.length < items.length
        ? 'dropped'
        : !result.exact
          ? 'rounded'
          : isMapped
            ? 'mapped'
            : 'converted';
    this.note(kind, id, old);
    return result ? result.value : emptyValue(field);
  }

  private judged(id: string, value: FieldValue, inTrash: boolean): FieldValue {
    const { field } = this.column;
    const stranded = field.values
      ? itemsOf(value).filter((item) => !field.values!.some((choice) => choice.value === item))
      : [];
    for (const [index, item] of stranded.entries())
      this.note('stranded', index === 0 ? id : null, value, String(item));
    if (stranded.length > 0) return value;
    const parsed = parseFieldValue(field, value);
    if (!parsed.ok && !inTrash) this.note('misfit', id, value, parsed.message);
    if (field.required && isEmpty(value) && !inTrash) this.note('required', id, null);
    return parsed.ok ? parsed.value : value;
  }

  private advance(value: string): void {
    const place = placeInSeries(this.column.field.pattern!, value);
    if (place) this.counters.set(place.series, Math.max(place.count, this.counters.get(place.series) ?? 0));
  }

  private nextNumber(createdAt: string): string {
    const series = seriesOn(this.column.field.pattern!, dateAt(createdAt, this.conversion.timezone));
    return numberInSeries(series, (this.counters.get(series) ?? 0) + 1);
  }

  private note(kind: Finding['kind'], id: string | null, value: FieldValue, detail?: string): void {
    const outcome = this.outcomes.get(kind) ?? { count: 0, ids: [], values: [], details: new Set() };
    this.outcomes.set(kind, outcome);
    if (detail !== undefined && outcome.details.size < MOST_NAMED) outcome.details.add(detail);
    if (id === null || outcome.count++ >= SAMPLES) return;
    outcome.ids.push(id);
    outcome.values.push(value);
  }
}

/** Whether a kept field now refuses values that it took: none, only empty ones and lost choices, or any. */
export function narrowing(from: Field, field: Field): 'none' | 'presence' | 'any' {
  const limitsOf = ({ type, min, max, pattern }: Field): string => JSON.stringify([type, min, max, pattern]);
  const isFree =
    ['text', 'longtext', 'integer', 'decimal'].includes(field.type) &&
    [field.min, field.max, field.pattern].every((limit) => limit === undefined);
  if (limitsOf(from) !== limitsOf(field) && !isFree) return 'any';
  const lostValue =
    field.values && from.values?.some(({ value }) => !field.values!.some((choice) => choice.value === value));
  return lostValue || (field.required && !from.required) ? 'presence' : 'none';
}
