import type { Action, Entity, Row } from '../../../core/definition/model.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import { invalid, Refusal, type Violation } from '../../../core/protocol/problems.ts';
import type { Connection } from '../../db/database.ts';
import { appendToFeed } from '../../db/stores/feed.ts';
import type { Caller } from '../actor.ts';
import { notFound, type Reader } from '../read/reader.ts';
import { runForCaller, runIfDue } from './actions.ts';
import { grantsBefore } from './authorise.ts';
import { executeWrite, type PlannedRef } from './execute-write.ts';
import { attachFiles } from './files.ts';
import { withIdempotencyKey, type IdempotencyKey, type Replay } from './idempotency.ts';
import { tellMentioned } from './mentions.ts';
import { WriteOperation } from './operation.ts';
import { planCreate, planDelete, planUpdate, type WritePlan } from './plan.ts';
import type { Body } from '../../../core/protocol/body.ts';
import { danglingRefs, noSuchTarget } from './refs.ts';
import { checkWritten } from './rules.ts';
import { Transaction, type RequestLocation, type WriterOptions } from './transaction.ts';
import { requireUnused, restoreRecord } from './trash.ts';
import { runTriggers } from './triggers.ts';

export interface WriteOptions {
  /** The position in a batch or an import, which violations then carry. */
  request?: number;
  /** The write is refused unless the record is at one of these versions. */
  versions?: number[];
  /** For admins: states, sequences, read-only fields and `created_*` are taken as given; locks and checks are skipped. */
  historical?: boolean;
}

export interface NewRecord {
  /** From `newId`, where other records must refer to this one before it is written. */
  id?: string;
  body: Body;
  request?: number;
}

const placeOf = ({ request }: { request?: number }): RequestLocation => ({ path: '', request });

/**
 * The one write path: authorise, change, log, run the triggers, check the rules. A missing record, a wrong
 * state or a missing grant is thrown at once. Bad values and broken rules are collected, and `finish` throws
 * them together.
 */
export class Writer {
  private readonly transaction: Transaction;
  private readonly refsToCome: PlannedRef[] = [];

  constructor(
    readonly caller: Caller,
    connection: Connection,
    options: WriterOptions & { revision: number },
  ) {
    this.transaction = new Transaction(caller, connection, options);
  }

  /** What has been refused so far. The transaction cannot commit unless this is empty. */
  get violations(): readonly Violation[] {
    return this.transaction.violations;
  }

  /** The items that steps have skipped so far. */
  get skipped(): Readonly<Transaction['skipped']> {
    return this.transaction.skipped;
  }

  /** Reads see all writes made before this call. */
  reader(): Promise<Reader> {
    return this.transaction.unitOfWork.reader();
  }

  /** For a feature's own tables, so that their rows commit with this transaction or not at all. */
  connection(): Promise<Connection> {
    return this.transaction.unitOfWork.connection();
  }

  /** Does the work once for a key, or every time if there is none. */
  async withIdempotencyKey<Reply, Kept = Reply>(
    key: IdempotencyKey | undefined,
    work: () => Promise<Reply>,
    replay?: Replay<Reply, Kept>,
  ): Promise<Reply> {
    return withIdempotencyKey(await this.connection(), key, work, replay);
  }

  async create(entity: Entity, body: Body, options: WriteOptions = {}): Promise<string> {
    const [id] = await this.createAll(entity, [{ body, request: options.request }], {
      historical: options.historical,
    });
    return id!;
  }

  /** Many records at the cost of a few statements. With `forwardRefs`, a ref may point at a record that is yet to come. */
  createAll(
    entity: Entity,
    records: NewRecord[],
    options: { historical?: boolean; forwardRefs?: boolean } = {},
  ): Promise<string[]> {
    if (!this.caller.access.may('create', entity))
      throw this.caller.forbidden(this.caller.messages.mayNotAny({ verb: 'create', plural: entity.plural }));
    return this.operate(options, async (operation) => {
      const plans: WritePlan[] = [];
      for (const record of records)
        plans.push(await planCreate(operation, entity, record.body, placeOf(record), null, record.id));
      await executeWrite(operation, plans, options.forwardRefs ? this.refsToCome : undefined);
      return plans.map((plan) => plan.id);
    });
  }

  update(
    entity: Entity,
    id: string,
    body: Body,
    options: WriteOptions & { forwardRefs?: boolean } = {},
  ): Promise<void> {
    return this.operate(options, async (operation) => {
      const current = await this.current(entity, id, options, Object.keys(body));
      const plan = await planUpdate(operation, entity, current, body, placeOf(options), null);
      if (plan.given.length + plan.lines.length > 0)
        return executeWrite(operation, [plan], options.forwardRefs ? this.refsToCome : undefined);
      // Nothing changes, but a caller who has no right to update the record is still refused.
      const writesLines = (name: string): boolean =>
        entity.lists.has(name) &&
        this.caller.access
          .grants(entity.lists.get(name)!.via.entity, 'update')
          .some((grant) => !grant.inherited);
      if (!Object.keys(body).some(writesLines)) await grantsBefore(this.transaction, plan);
    });
  }

  delete(entity: Entity, id: string, options: WriteOptions = {}): Promise<void> {
    return this.operate(options, async (operation) => {
      await this.current(entity, id, options);
      if (entity === this.caller.app.user)
        throw this.caller.forbidden('People are deactivated, never deleted.');
      await executeWrite(operation, [planDelete(entity, id, placeOf(options), null)]);
    });
  }

  restore(entity: Entity, id: string, options: WriteOptions = {}): Promise<void> {
    return this.operate(options, (operation) => restoreRecord(operation, entity, id, placeOf(options)));
  }

  async run(
    entity: Entity,
    id: string,
    action: Action,
    input: Body,
    options: WriteOptions = {},
  ): Promise<void> {
    await this.current(entity, id, options);
    await runForCaller(this.transaction, { action, id, ...placeOf(options) }, input);
  }

  /** Runs a timer on a record, and says whether that was still due. */
  async tick(timer: Action, id: string): Promise<boolean> {
    const found = await this.transaction.unitOfWork.selectUnrestricted({
      entity: timer.entity,
      ids: [id],
      fields: [],
    });
    return found.length > 0 && runIfDue(this.transaction, { action: timer, id, path: '' });
  }

  /** For the rows of a new app, whose formulas were proved on them: they need not be worked out once more. */
  skipFormulaCheck(): void {
    this.transaction.hasProvedFormulas = true;
  }

  /** For long imports: tests the rules that later rows cannot affect, so that memory does not grow with the rows. */
  async checkpoint(): Promise<void> {
    await runTriggers(this.transaction, runIfDue);
    await tellMentioned(this.transaction);
    await checkWritten(this.transaction, 'so far');
    await this.transaction.unitOfWork.flush();
    await this.transaction.sizes.measure(this.transaction.meter, 'so far');
    this.transaction.meter.reset();
    this.transaction.actionWrites = 0;
  }

  /** Runs the triggers, tests the rules on the final state, and throws if anything was refused. Call it before reading a write's result. */
  async finish(): Promise<void> {
    const { transaction } = this;
    const dangling = await danglingRefs(transaction.unitOfWork, this.refsToCome.splice(0), 'caller');
    for (const { plan, field } of dangling) {
      if (!transaction.isFaulty(plan.id, field))
        transaction.refuseValue(plan, field, noSuchTarget(field, this.caller.language));
    }
    await runTriggers(transaction, runIfDue);
    if (transaction.violations.length === 0) await requireUnused(transaction);
    await attachFiles(transaction);
    await tellMentioned(transaction);
    await checkWritten(transaction, 'at the end');
    const { violations, warnings } = transaction;
    if (violations.length > 0) throw invalid(violations);
    if (warnings.length > 0) throw new Refusal('NEEDS_CONFIRMATION', invalid(warnings).message, warnings);
    await transaction.sizes.measure(await transaction.unitOfWork.connection(), 'at the end');
    await transaction.redaction?.apply();
    transaction.written.clear();
    await transaction.unitOfWork.indexForSearch();
    const connection = await transaction.unitOfWork.connection();
    const changes = transaction.unitOfWork.journal.takeFeed();
    if (changes.length > 0) await appendToFeed(connection, changes);
  }

  private async operate<T>(
    { historical = false }: WriteOptions,
    work: (operation: WriteOperation) => Promise<T>,
  ): Promise<T> {
    if (historical && !this.caller.access.isAdmin)
      throw this.caller.forbidden('Only an admin may import past records.');
    const operation = new WriteOperation(this.transaction, historical);
    const result = await work(operation);
    operation.writeHistory();
    return result;
  }

  /** The record as the caller may read it, with those of its formulas that are named. */
  private async current(
    entity: Entity,
    id: string,
    { versions }: WriteOptions,
    named: string[] = [],
  ): Promise<Row> {
    const fields = [...entity.fields.values()].filter(
      (field) => !field.formula || named.includes(field.name),
    );
    const [row] = await this.transaction.unitOfWork.selectVisible({
      entity,
      ids: looksLikeId(id) ? [id] : [],
      fields,
    });
    if (!row) throw notFound(this.caller, entity);
    this.transaction.unitOfWork.keepIfWhole(entity, row);
    if (versions && !versions.includes(row.version as number)) {
      throw new Refusal('STALE_VERSION', this.caller.messages.stale({ entity: entity.label }));
    }
    return row;
  }
}
