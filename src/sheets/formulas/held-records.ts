/** A workbook's rows as records that the evaluator can read, before any database has them. */
import type { Entity, Field, Ref } from '../../core/definition/model.ts';
import { literal, recordType, self } from '../../core/expression/build.ts';
import type { Environment, RecordSource } from '../../core/expression/environment.ts';
import { evaluate } from '../../core/expression/evaluate.ts';
import type { Expression } from '../../core/expression/expression.ts';
import { typeOfField } from '../../core/expression/types.ts';
import { fromJson, RecordValue, type Value } from '../../core/expression/values.ts';
import { isNumeric, parseFieldValue, valueKindOf } from '../../core/fields/field-types.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import { WallClock } from '../../core/values/wall-clock.ts';
import { spellingOf, type DraftColumn, type DraftTable } from '../infer/draft.ts';
import { meantText } from '../infer/unmatched.ts';
import { isBlank, isUnknown, textOf, type SheetCell } from '../read/source.ts';
import { cellReader, keyText } from '../values/cell-reader.ts';
import { holdColumns, type HeldColumn, type HeldTable } from './held-cells.ts';
import { withIndexedLists, type Answer } from './indexed-lists.ts';
import type { AppModel } from './model.ts';
import { refuse } from './obstacles.ts';

export class HeldRecord extends RecordValue {
  constructor(
    entity: Entity,
    /** Among its table's records, from 0. */
    readonly index: number,
  ) {
    // Ids rise with the rows, as those of the loaded records will.
    super(entity, String(index).padStart(8, '0'));
  }
}

/** A field's value for each record. A link is the index of its record. */
export type Values = FieldValue[];

export interface Moment {
  today: string;
  now: string;
}

/** How many items of lists one formula may look at: a few seconds' worth, and more for a large table. */
const MOST_STEPS = { atLeast: 3_000_000, perRecord: 50 };

/** What the two views of the records have in common. */
export class HeldSheets {
  readonly clock: WallClock;
  /** For each formula, its results, and the records for which the workbook had something else. */
  readonly computed = new Map<Field, { values: Values; differing: ReadonlySet<number> }>();
  private readonly records = new Map<Entity, HeldRecord[]>();

  constructor(
    readonly model: AppModel,
    /** The columns to hold when a table is first read. */
    private readonly isWanted: (column: DraftColumn) => boolean,
  ) {
    this.clock = new WallClock(model.app.timezone);
  }

  recordsOf(entity: Entity): HeldRecord[] {
    if (!this.records.has(entity)) {
      const length = this.model.tables.get(entity)?.table.rows ?? 0;
      this.records.set(
        entity,
        Array.from({ length }, (_, index) => new HeldRecord(entity, index)),
      );
    }
    return this.records.get(entity)!;
  }

  hold(draft: DraftTable, also?: DraftColumn): Promise<HeldTable> {
    const wanted = draft.columns.filter((column) => column === also || this.isWanted(column));
    // A table with formulas is held whole, so that it can be loaded from memory.
    const isWhole = draft.columns.some(({ computes }) => computes);
    return holdColumns(draft.table, isWhole ? draft.table.columns : wanted.map(({ column }) => column));
  }

  async cellsOf(column: DraftColumn): Promise<HeldColumn> {
    return (await this.hold(column.parent, column)).columns.get(column.column.position)!;
  }

  /** Reads a column's cells into a field as loading does. Undefined for a cell that the field refuses. */
  readerOf(column: DraftColumn, field: Field): (cell: SheetCell) => FieldValue | undefined {
    const spelling = { ...spellingOf(column), units: column.column.profile.number.units };
    const read = cellReader(field, spelling, { clock: this.clock });
    const isFinal = ['number', 'text', 'record'].includes(valueKindOf(field));
    return (cell) => {
      const given = read(cell);
      const parsed =
        given.ok && given.value !== null && !isFinal ? parseFieldValue(field, given.value) : given;
      return parsed.ok ? parsed.value : undefined;
    };
  }
}

/**
 * The records as the app will have them or, with `isAsWritten`, as the workbook has them: with the spaces around
 * their texts, and without the links that were mended.
 */
export class HeldRecords implements RecordSource {
  private readonly readers = new Map<Field, (index: number) => Value>();
  private readonly lists = new Map<Ref, Map<string, HeldRecord[]>>();
  /** For each field, the records whose cell it cannot hold as it is written. */
  readonly altered = new Map<Field, Set<number>>();

  constructor(
    private readonly sheets: HeldSheets,
    private readonly isAsWritten: boolean,
  ) {}

  private async textsOf(column: DraftColumn): Promise<string[]> {
    const parts: HeldColumn[] = [];
    for (const part of column.parts ?? [column]) parts.push(await this.sheets.cellsOf(part));
    return Array.from({ length: column.parent.table.rows }, (_, index) =>
      column.parts
        ? parts.map((part) => textOf(part.cellAt(index)).trim()).join(' ')
        : textOf(parts[0]!.cellAt(index)),
    );
  }

  private async linksOf(ref: DraftColumn, altered: Set<number>): Promise<Values> {
    const keys = await this.textsOf(ref.target!);
    const spelled = this.isAsWritten ? (text: string): string => text.toLowerCase() : keyText;
    const byKey = new Map(keys.map((key, index) => [spelled(key), index] as const).reverse());
    return (await this.textsOf(ref)).map((text, index) => {
      if (text.trim() === '') return null;
      const found = byKey.get(this.isAsWritten ? spelled(text) : meantText(ref, text));
      if (found === undefined || keys[found] !== text) altered.add(index);
      return found ?? null;
    });
  }

  private async valuesOf(field: Field): Promise<Values> {
    const { sheets, isAsWritten } = this;
    const [column, computed] = [sheets.model.columns.get(field), sheets.computed.get(field)];
    if (computed && !(isAsWritten && column && computed.differing.size > 0)) return computed.values;
    if (!column || field.multiple) return refuse('unsupported');
    const altered = new Set<number>();
    this.altered.set(field, altered);
    if (column.target) return this.linksOf(column, altered);
    const [cells, read] = [await sheets.cellsOf(column), sheets.readerOf(column, field)];
    const keepsText = isAsWritten && valueKindOf(field) === 'text';
    return Array.from({ length: column.parent.table.rows }, (_, index) => {
      if (computed && !computed.differing.has(index)) return computed.values[index] ?? null;
      const cell = cells.cellAt(index);
      if (keepsText && !isUnknown(cell)) return textOf(cell) || null;
      const value = read(cell) ?? null;
      if (value === null && (computed || !isBlank(cell))) altered.add(index);
      return value;
    });
  }

  private async open(field: Field): Promise<(index: number) => Value> {
    const values = await this.valuesOf(field);
    const [type, targets] = [typeOfField(field), field.target && this.sheets.recordsOf(field.target)];
    const isPlain = !targets && !isNumeric(field);
    const reader = (index: number): Value => {
      const value = values[index] ?? null;
      if (value === null || isPlain) return value as Value;
      return targets ? targets[value as number]! : fromJson(value, type);
    };
    this.readers.set(field, reader);
    return reader;
  }

  field(record: RecordValue, field: Field): Promise<Value> {
    if (field.name === 'id') return Promise.resolve(record.id);
    const { index } = record as HeldRecord;
    const reader = this.readers.get(field);
    return reader ? Promise.resolve(reader(index)) : this.open(field).then((read) => read(index));
  }

  async list(entity: Entity, via?: { ref: Ref; id: string }): Promise<RecordValue[]> {
    const records = this.sheets.recordsOf(entity);
    if (!via) return records;
    if (!this.lists.has(via.ref)) {
      const lists = new Map<string, HeldRecord[]>();
      for (const record of records) {
        const id = ((await this.field(record, via.ref)) as RecordValue | null)?.id ?? '';
        if (!lists.get(id)?.push(record)) lists.set(id, [record]);
      }
      this.lists.set(via.ref, lists);
    }
    return this.lists.get(via.ref)!.get(via.id) ?? [];
  }

  /** Evaluates an expression for one record after another. Without an entity, the index plays no part. */
  evaluatorOf(
    expression: Expression,
    entity: Entity | null,
    moment: Moment,
  ): (index: number) => Promise<Value> {
    const { app } = this.sheets.model;
    const records = entity ? this.sheets.recordsOf(entity) : [];
    const answers = new Map<Field, Answer>();
    const nobody = literal(new HeldRecord(app.user, 0), recordType(app.user));
    const indexed = withIndexedLists(expression, ({ type }, answer, dependsOnRecord) => {
      const field = { name: '' } as Field;
      answers.set(field, answer);
      return { kind: 'field', field, type, operands: [dependsOnRecord ? self(entity!) : nobody] };
    });
    let steps = Math.max(MOST_STEPS.atLeast, MOST_STEPS.perRecord * records.length);
    const source: RecordSource = {
      field: (record, field) => answers.get(field)?.(environmentOf(record)) ?? this.field(record, field),
      list: (of, via) => this.list(of, via),
      checkTime: () => void (--steps < 0 && refuse('tooSlow')),
    };
    const evalContext = {
      me: null,
      roles: new Set<string>(),
      timezone: app.timezone,
      locale: app.locale,
      ...moment,
    };
    const environmentOf = (record: RecordValue | null): Environment => ({
      evalContext,
      source,
      variables: { self: record },
    });
    return (index) => evaluate(indexed, environmentOf(records[index] ?? null));
  }
}
