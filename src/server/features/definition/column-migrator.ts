import { fieldOf, type Entity, type Field } from '../../../core/definition/model.ts';
import { entityAt, entityKey } from '../../../core/definition/schema-keys.ts';
import { asText, each, field as fieldAt, path } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { dateAt } from '../../../core/expression/time-functions.ts';
import type { Type } from '../../../core/expression/types.ts';
import {
  emptyValue,
  isEmpty,
  isFile,
  isFreeText,
  isLinkList,
  isNumeric,
  isSequence,
  parseFieldValue,
  traitsOf,
} from '../../../core/fields/field-types.ts';
import { numberInSeries, placeInSeries, seriesOn } from '../../../core/fields/sequence.ts';
import type { ColumnMigration } from '../../../core/migration/columns.ts';
import { Converter, type Single } from '../../../core/migration/convert.ts';
import type { Finding } from '../../../core/protocol/plan.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { splitNames } from '../../../core/values/name-lists.ts';
import { choiceFinder } from '../../../core/values/read-choice.ts';
import { SAMPLES } from '../../db/entities/impact-counts.ts';
import { learnSpelling } from './learn-spelling.ts';
import { LinkNames, recordFinder } from './link-names.ts';
import { shown, type ImpactAnalysis } from './impact-analysis.ts';
import { inLanguage } from '../../../core/messages/languages.ts';

const MOST_NAMED = 8;
const MOST_CAUSES = 30;
const MENDED_BY_MAP: Finding['kind'][] = ['stranded', 'not_converted', 'misfit', 'rounded'];

export interface ValueOutcome {
  count: number;
  ids: string[];
  values: FieldValue[];
  /** The first few distinct reasons, or values that match no choice. */
  details: Set<string>;
  /** The first old values that a `map` could mend, each with the number of its records. */
  causes: Map<string, number>;
}

const oneValueOf = ({ type }: Expression): Type => (type.kind === 'list' ? type.of : type);

const itemsOf = (value: FieldValue | undefined): Single[] =>
  isEmpty(value) ? [] : Array.isArray(value) ? value : [value!];

/**
 * Computes one column's values under the new definition, record by record, and counts how many are converted,
 * lost or refused.
 */
export class ColumnMigrator {
  readonly outcomes = new Map<Finding['kind'], ValueOutcome>();
  /** The highest number in each series of a sequence. */
  readonly counters = new Map<string, number>();
  /** The expressions to select for each record: the old value, the fill, and the creation time. */
  readonly inputs: Expression[];
  /** Set where the old values are links that the field no longer keeps. */
  private readonly links: LinkNames | null;
  /** Whether the old values are links to the field's own target. */
  private readonly keepsLinks: boolean;
  private findRecord?: (text: string) => string | undefined;
  private readonly splitChoices: ReturnType<typeof choiceFinder>;
  /** `old` converts stored values. `given` converts those of `map` and `fill`, which are in the API's format. */
  private converters!: Record<'old' | 'given', Converter>;
  /** The old value of the record in hand, as `map` sees it. */
  private mappable: FieldValue = null;

  constructor(
    private readonly analysis: ImpactAnalysis,
    readonly column: ColumnMigration,
  ) {
    const { field, from, fill, converts } = column;
    const entity = entityAt(
      analysis.migration.before,
      analysis.migration.origins.get(entityKey(field.entity)),
    )!;
    const old = from && path(entity, [from]);
    const isOtherRecord = (value: Expression): boolean =>
      oneValueOf(value).kind === 'record' && !this.isTarget(value);
    const isList = fill?.type.kind === 'list' && fill.kind !== 'field';
    // Titles need not be unique, so a list of the ref's own targets is written as their ids.
    const idOf = (record: Expression): Expression => fieldAt(record, fieldOf(this.target!, 'id'));
    const listed = isList && this.isTarget(fill) ? each('map', fill, idOf) : fill;
    const filling = listed && (isList || isOtherRecord(listed) ? asText(listed) : listed);
    this.keepsLinks = old !== null && this.isTarget(old);
    const made = isSequence(field) ? path(entity, [fieldOf(entity, 'created_at')]) : null;
    this.inputs = [old, filling, made].filter((input) => input !== null);
    const unlinks = converts && (isOtherRecord(old!) || (isFile(from!) && !isFile(field)));
    this.links = unlinks ? new LinkNames(analysis, from!) : null;
    this.splitChoices = choiceFinder(field);
  }

  /** The currency sign or unit that the old texts had, and that the field has not. */
  get droppedSign(): string | null {
    return this.converters.old.droppedSign;
  }

  /** Reads what must be known before the first record: the names of records, how texts are spelled, and the numbers that are taken. */
  async prepare(): Promise<void> {
    const { analysis, column } = this;
    const { field, from } = column;
    const { after } = analysis.migration;
    const { target } = this;
    const findRecord = target && column.way === 'computed' ? await recordFinder(analysis, target) : undefined;
    // A record is more likely called as people saw a choice than as it was stored.
    const labels = new Map(from?.values?.map(({ value, label }) => [value, label]));
    this.findRecord = findRecord && ((text) => findRecord(text) ?? findRecord(labels.get(text) ?? text));
    await this.links?.loadRecords();
    const find = (text: string): string | undefined =>
      !isFile(field) ? this.findRecord?.(text) : from && isFile(from) ? text : undefined;
    const conversion = {
      to: inLanguage(field, after.language),
      locale: after.locale,
      timezone: after.timezone,
      thisYear: analysis.at.getFullYear(),
      find,
    };
    const spelling = await learnSpelling(analysis, column);
    // A link that is kept may lead from the trash to a record in the trash, which no text would find.
    const old = new Converter({
      ...conversion,
      spelling,
      ...(this.keepsLinks && { find: (id: string) => id }),
    });
    this.converters = { old, given: new Converter(conversion) };

    if (!isSequence(field) || !from || column.way === 'kept') return;
    for await (const page of analysis.pages({ entity: from.entity, fields: [from], trash: 'too' }))
      for (const { row } of page) this.advance(String(row[from.name]));
  }

  /** Loads what is needed to convert a page of records, given the first input of each. */
  async preparePage(firstInputs: FieldValue[]): Promise<void> {
    await this.links?.loadFiles(firstInputs.flatMap(itemsOf).map(String));
  }

  /**
   * Returns the record's new value. Records in the trash are converted too, but are held to the field's
   * limits only when they are restored.
   */
  migrate(id: string, inputs: FieldValue[], inTrash: boolean): FieldValue {
    const { field, from, fill, fallback, way } = this.column;
    const old = from ? inputs[0]! : null;
    this.mappable = this.links ? null : old;
    let value = way === 'kept' ? old : this.converted(id, old);
    if (isEmpty(value) && way !== 'kept') {
      const given = fill && this.converters.given.convert(this.listed(inputs[from ? 1 : 0]));
      if (given?.ok === false)
        this.note('misfit', id, inputs[from ? 1 : 0]!, this.analysis.messages.fillMisfit);
      if (given?.ok && !isEmpty(given.value)) value = given.value;
      else value = isSequence(field) ? this.nextNumber(inputs.at(-1) as string) : (fallback ?? value);
      if (!isEmpty(value)) this.note('filled', id, value);
    }
    if (isSequence(field) && typeof value === 'string') this.advance(value);
    return this.judged(id, value, inTrash);
  }

  /** The entity that the field links to, as the applied definition has it. */
  private get target(): Entity | undefined {
    const { target } = this.column.field;
    const { before, origins } = this.analysis.migration;
    return target && entityAt(before, origins.get(entityKey(target)));
  }

  private isTarget(value: Expression): boolean {
    const type = oneValueOf(value);
    return type.kind === 'record' && type.entity === this.target;
  }

  /** A text may list the values of a multiple choice, or the records of a multiple ref. */
  private listed(value: FieldValue | undefined): Single[] {
    const { field, map } = this.column;
    if (typeof value !== 'string' || isEmpty(value) || !field.multiple || map.has(value))
      return itemsOf(value);
    if (field.target) return splitNames(value, (name) => map.has(name) || this.isFound(name));
    return field.values ? this.splitChoices(value).map(({ name }) => name) : [value];
  }

  private isFound(name: string): boolean {
    return this.findRecord?.(name) !== undefined;
  }

  private converted(id: string, old: FieldValue): FieldValue {
    const { field, from } = this.column;
    if (isEmpty(old)) return emptyValue(field);
    if (!this.links) return this.convertedItems(id, old, this.listed(old));

    const { messages } = this.analysis;
    const names = itemsOf(old).map((linked) => this.links!.nameOf(String(linked)));
    const holdsNames = !isFile(from!) || (isFreeText(field) && !isSequence(field));
    if (!holdsNames || !names.every((name) => name !== undefined)) {
      this.note(
        'not_converted',
        id,
        old,
        isFile(from!) ? messages.noFiles({ label: field.label }) : messages.noTitle,
      );
      return emptyValue(field);
    }
    const named = Array.isArray(old) ? names : names[0]!;
    this.mappable = named;
    const identifies = names.every((name) => this.links!.identifies(name));
    const loss = isFile(from!) ? messages.filesLost : messages.titleShared;
    return this.convertedItems(id, named, this.listed(named), identifies ? undefined : loss);
  }

  /** `loss` is the reason, if the items have already lost part of the stored value. */
  private convertedItems(id: string, old: FieldValue, items: Single[], loss?: string): FieldValue {
    const { field, from, map, converts } = this.column;
    const isMapped = map.size > 0 && items.some((item) => map.has(String(item)));
    if (!isMapped && !converts) return old;
    const mapped = items.flatMap((item) => (map.has(String(item)) ? (map.get(String(item)) ?? []) : item));
    const result = this.converters[isMapped ? 'given' : 'old'].convert(mapped);
    if (!result.ok) {
      this.note('not_converted', id, old, result.message);
      return emptyValue(field);
    }
    const isMisread = !isMapped && isNumeric(field) && traitsOf(from!).isMisreadAsNumber?.(String(old));
    if (mapped.length < items.length) this.note('dropped', id, old);
    else if (loss || !result.exact || isMisread)
      this.note('rounded', id, old, loss ?? this.analysis.messages.cut);
    else this.note(isMapped ? 'mapped' : 'converted', id, old);
    return result.value;
  }

  private judged(id: string, value: FieldValue, inTrash: boolean): FieldValue {
    const { field } = this.column;
    const stranded = field.values
      ? itemsOf(value).filter((item) => !field.values!.some((choice) => choice.value === item))
      : [];
    for (const [index, item] of stranded.entries())
      this.note('stranded', index === 0 ? id : null, value, String(item));
    if (stranded.length > 0) return value;
    const parsed = parseFieldValue(field, value, this.analysis.migration.after.language);
    if (!parsed.ok && !inTrash) this.note('misfit', id, value, parsed.message);
    if (field.required && isEmpty(value) && !inTrash) this.note('required', id, null);
    return parsed.ok ? parsed.value : value;
  }

  private advance(value: string): void {
    const place = placeInSeries(this.column.field.pattern!, value);
    if (place) this.counters.set(place.series, Math.max(place.count, this.counters.get(place.series) ?? 0));
  }

  private nextNumber(createdAt: string): string {
    const series = seriesOn(
      this.column.field.pattern!,
      dateAt(createdAt, this.analysis.migration.after.timezone),
    );
    return numberInSeries(series, (this.counters.get(series) ?? 0) + 1);
  }

  /** Of a list of choices, only the `stranded` one is a cause, and of a list of records, those that were not found. */
  private noteCauses({ causes }: ValueOutcome, stranded?: string): void {
    const all = this.listed(this.mappable).map(String);
    const items =
      isLinkList(this.column.field) || this.keepsLinks ? all.filter((name) => !this.isFound(name)) : all;
    for (const item of items) {
      const isCause = items.length === 1 || stranded === undefined || item.trim() === stranded;
      if (isCause && shown(item) === item && (causes.has(item) || causes.size < MOST_CAUSES))
        causes.set(item, (causes.get(item) ?? 0) + 1);
    }
  }

  private note(kind: Finding['kind'], id: string | null, value: FieldValue, detail?: string): void {
    const outcome: ValueOutcome = this.outcomes.get(kind) ?? {
      count: 0,
      ids: [],
      values: [],
      details: new Set(),
      causes: new Map(),
    };
    this.outcomes.set(kind, outcome);
    if (MENDED_BY_MAP.includes(kind)) this.noteCauses(outcome, kind === 'stranded' ? detail : undefined);
    if (detail !== undefined && outcome.details.size < MOST_NAMED) outcome.details.add(shown(detail));
    if (id === null || outcome.count++ >= SAMPLES) return;
    outcome.ids.push(id);
    outcome.values.push(shown(value));
  }
}

/**
 * Which old values a kept field may now refuse: `none`, `presence` for empty values and removed choices, or
 * `any`.
 */
export function narrowing(from: Field, field: Field): 'none' | 'presence' | 'any' {
  const limitsOf = ({ type, min, max, pattern }: Field): string => JSON.stringify([type, min, max, pattern]);
  const isFree =
    traitsOf(field).takesAnyValue &&
    [field.min, field.max, field.pattern].every((limit) => limit === undefined);
  if (limitsOf(from) !== limitsOf(field) && !isFree) return 'any';
  const lostValue =
    field.values && from.values?.some(({ value }) => !field.values!.some((choice) => choice.value === value));
  return lostValue || (field.required && !from.required) ? 'presence' : 'none';
}
