import {
  fieldOf,
  storedFields,
  type Entity,
  type Field,
  type Ref,
  type Row,
} from '../../core/definition/model.ts';
import type { Environment, RecordSource } from '../../core/expression/environment.ts';
import { fieldOfRow } from '../../core/expression/evaluate.ts';
import type { Expression } from '../../core/expression/expression.ts';
import { RecordValue, type Value } from '../../core/expression/values.ts';
import { looksLikeId } from '../../core/fields/ref.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import type { Connection } from '../db/database.ts';
import { insertRows, setDeletion, updateRow } from '../db/entities/mutate.ts';
import { keepSearchable } from '../db/entities/search-index.ts';
import { selectFirstRecords, selectRecords, selectValue, type RecordQuery } from '../db/entities/select.ts';
import { appendHistory, type HistoryRow } from '../db/stores/history.ts';
import type { Caller } from './actor.ts';
import { Journal } from './journal.ts';
import { notFound, type Reader } from './read/reader.ts';

const ROWS_KEPT = 20_000;
/** How many writes may wait to be indexed for search. Each search reads those that do. */
const SEARCH_BACKLOG = { meanwhile: 20_000, atTheEnd: 200 };

type RowQuery = Omit<RecordQuery, 'fields'> & { fields?: Field[] };

/**
 * The records as one transaction sees them. Only the methods with `visible` in their name apply the caller's grants. New
 * rows and history are held back and written in bulk, but always before the next statement, so every read sees them.
 */
export class UnitOfWork implements RecordSource {
  readonly journal: Journal;
  private rows = new Map<string, Row>();
  private readonly newRows = new Map<Entity, Row[]>();
  private readonly writes = new Map<Entity, number>();
  private newHistory: HistoryRow[] = [];

  constructor(
    readonly caller: Caller,
    private readonly underlying: Connection,
  ) {
    this.journal = new Journal(caller.app, caller.evalContext.now);
  }

  async connection(): Promise<Connection> {
    for (const [entity, rows] of this.newRows)
      await insertRows(this.underlying, this.caller.app, entity, rows);
    if (this.newHistory.length > 0) await appendHistory(this.underlying, this.newHistory);
    this.newRows.clear();
    this.newHistory = [];
    return this.underlying;
  }

  /** Writes the buffered rows and releases them. Young objects are the cheapest for the garbage collector to free. */
  async flush(): Promise<void> {
    await this.indexForSearch(SEARCH_BACKLOG.meanwhile);
    this.rows = new Map();
  }

  async indexForSearch(worthwhile = SEARCH_BACKLOG.atTheEnd): Promise<void> {
    const connection = await this.connection();
    for (const [entity, writes] of this.writes) {
      await keepSearchable(connection, entity, writes, worthwhile);
      this.writes.set(entity, 0);
    }
  }

  /** The read path, as the caller, inside this transaction. */
  async reader(): Promise<Reader> {
    return { caller: this.caller, connection: await this.connection() };
  }

  environment(variables: Record<string, Value>): Environment {
    return { evalContext: this.caller.evalContext, source: this, variables };
  }

  /** The environment for evaluating an expression on this row. */
  about(entity: Entity, row: Row): Environment {
    const record = RecordValue.of(entity, row);
    return this.environment({ self: record, old: record });
  }

  async selectUnrestricted(query: RowQuery): Promise<Row[]> {
    const fields = query.fields ?? storedFields(query.entity);
    return (await selectRecords(await this.connection(), this.caller.unrestricted, { ...query, fields })).map(
      ({ row }) => row,
    );
  }

  /** Selects rows with the caller's read access. */
  async selectVisible(query: RowQuery): Promise<Row[]> {
    const fields = query.fields ?? [...query.entity.fields.values()];
    return (await selectRecords(await this.connection(), this.caller.view, { ...query, fields })).map(
      ({ row }) => row,
    );
  }

  async visibleRow(entity: Entity, id: string): Promise<Row> {
    const [row] = await this.selectVisible({
      entity,
      ids: looksLikeId(id) ? [id] : [],
      fields: storedFields(entity),
    });
    if (!row) throw notFound(this.caller, entity);
    return row;
  }

  /** Fetches rows in one query that would otherwise be fetched one by one. */
  async preloadUnrestricted(entity: Entity, ids: string[]): Promise<void> {
    const missing = [...new Set(ids)].filter((id) => !this.rows.has(id));
    if (missing.length > 0)
      for (const row of await this.selectUnrestricted({ entity, ids: missing, trash: 'too' })) this.keep(row);
  }

  /** Fetches as many whole rows, in the query's order, as fit into one page, and gives their ids. */
  async preloadPageUnrestricted(query: Omit<RowQuery, 'fields'>): Promise<Set<string>> {
    const { unrestricted, limits } = this.caller;
    const whole = { ...query, fields: storedFields(query.entity) };
    const { rows } = await selectFirstRecords(await this.connection(), unrestricted, whole, limits.pageBytes);
    return new Set(rows.map(({ row }) => this.addUnsavedRow(row)));
  }

  /** The values of the expressions for each record, in or out of the trash, by its id. */
  async evaluateUnrestricted(
    entity: Entity,
    ids: string[],
    extras: Expression[],
  ): Promise<Map<string, FieldValue[]>> {
    const query = { entity, ids, trash: 'too' as const, fields: [fieldOf(entity, 'id')], extras };
    const found = await selectRecords(await this.connection(), this.caller.unrestricted, query);
    return new Map(found.map((record) => [record.row.id as string, record.extras]));
  }

  /** A record's stored fields, in or out of the trash. The row is never changed afterwards. */
  async unrestrictedRow(entity: Entity, id: string): Promise<Row | null> {
    if (!this.rows.has(id)) await this.preloadUnrestricted(entity, [id]);
    return this.rows.get(id) ?? null;
  }

  /** Caches a row that was read with the caller's access, if it has every field in full. That saves a later query. */
  keepIfWhole(entity: Entity, row: Row): void {
    const fields = storedFields(entity);
    const isWhole = (field: Field): boolean =>
      Object.hasOwn(row, field.name) && !this.caller.access.hidesLinks(field);
    if (Object.keys(row).length === fields.length && fields.every(isWhole)) this.keep(row);
  }

  /** Lets expressions read a row that is not stored, such as a form's, and gives its id. */
  addUnsavedRow(row: Row): string {
    this.keep(row);
    return row.id as string;
  }

  insert(entity: Entity, row: Row): void {
    if (!this.newRows.has(entity)) this.newRows.set(entity, []);
    this.newRows.get(entity)?.push(row);
    this.count(entity);
    this.keep(row);
  }

  async update(entity: Entity, id: string, values: Row): Promise<void> {
    const row = this.rows.get(id);
    await updateRow(await this.connection(), entity, id, values);
    this.count(entity);
    if (row) this.keep({ ...row, ...values });
  }

  async setDeletion(entity: Entity, id: string, deletedWith: string | null): Promise<void> {
    const deletion = deletedWith === null ? null : { at: this.caller.evalContext.now, with: deletedWith };
    await setDeletion(await this.connection(), entity, id, deletion);
  }

  log(entry: HistoryRow): void {
    this.newHistory.push(entry);
    this.journal.note(entry);
  }

  async field(record: RecordValue, field: Field): Promise<Value> {
    const row = await this.unrestrictedRow(record.entity, record.id);
    return row ? fieldOfRow(row, field, this.environment({})) : field.multiple ? [] : null;
  }

  async list(entity: Entity, via?: { ref: Ref; id: string }): Promise<RecordValue[]> {
    const rows = await this.selectUnrestricted({
      entity,
      referringTo: via && { ref: via.ref, ids: [via.id] },
    });
    return rows.map((row) => RecordValue.of(entity, row));
  }

  async query(expression: Expression): Promise<Value> {
    return selectValue(
      await this.connection(),
      this.caller.unrestricted,
      expression,
      this.caller.limits.replyRecords,
    );
  }

  private count(entity: Entity): void {
    this.writes.set(entity, (this.writes.get(entity) ?? 0) + 1);
  }

  private keep(row: Row): void {
    if (this.rows.size >= ROWS_KEPT) this.rows.clear();
    this.rows.set(row.id as string, row);
  }
}
