import type { Action, Entity, Field, Grant, Row, Rule } from '../../../core/definition/model.ts';
import type { Value } from '../../../core/expression/values.ts';
import { invalid, type Violation } from '../../../core/protocol/problems.ts';
import type { Skipped } from '../../../core/protocol/records.ts';
import type { Connection } from '../../db/database.ts';
import { MeteredConnection } from '../../db/metered-connection.ts';
import type { Caller } from '../actor.ts';
import type { Reason } from '../access-checks.ts';
import { UnitOfWork } from '../unit-of-work.ts';
import { RecordSizes } from './record-sizes.ts';
import { DryRunRedaction } from './dry-run-redaction.ts';

/** A write stops at this many, so a refusal stays small however wrong the request is. */
const MAX_VIOLATIONS = 2000;

/** Where a record stands in the request, so that a message can be shown beside it. */
export interface RequestLocation {
  /** Empty for the record itself, `lines.2` for a line, and null for one that the request does not spell out. */
  path: string | null;
  request?: number;
}

/** A record that the transaction has written, for the rules to judge at its end. */
export interface WrittenRecord extends RequestLocation {
  entity: Entity;
  /** As it was when the transaction first touched it. */
  old: Row | null;
  events: string[];
  /** The inputs of its actions, as variables. */
  inputs?: Record<string, Value>;
  /** Whether a sequence's value was typed rather than counted. */
  typedSequence?: boolean;
  /** An import of past records is not held to checks. */
  historical?: boolean;
  deleted?: boolean;
  restored?: boolean;
  setBySteps?: Set<Field>;
  /** The triggers that have run on it. */
  triggered?: Action[];
}

/** The chain of actions that led to this one. `spent` is shared by an action and all that it triggers. */
export interface Cause {
  chain: string[];
  spent: { writes: number };
}

/** Is told which rules, actions and grants are used, for the coverage of scenarios. */
export interface Observer {
  broken(rule: Rule): void;
  ran(action: Action): void;
  granted(grants: Grant[]): void;
}

export interface WriterOptions {
  /** Accepts warnings. */
  confirm?: boolean;
  /** Sends no mail and no webhook: for sample data. */
  quiet?: boolean;
  observer?: Observer;
  /** For a dry run: at the end, empties the values that were computed from what the caller may not read. */
  redacts?: boolean;
}

/** The state that one transaction has collected so far. */
export class Transaction {
  readonly meter: MeteredConnection;
  readonly unitOfWork: UnitOfWork;
  readonly sizes: RecordSizes;
  /** Only in a dry run that answers with records. */
  readonly redaction: DryRunRedaction | null;
  readonly written = new Map<string, WrittenRecord>();
  readonly violations: Violation[] = [];
  /** By record, fields whose value was refused. Rules that read them would only add noise. */
  readonly faulty = new Map<string, Set<Field>>();

  readonly warnings: Violation[] = [];
  /** The items that steps left out because they would have been refused. */
  readonly skipped: (Skipped & { request?: number })[] = [];
  /** Events whose triggers are not queued yet, by record. */
  readonly announced = new Map<string, { entity: Entity; events: Set<string>; cause?: Cause }>();
  /** What has gone to the trash, and must not be in use at the end. */
  readonly deletions: { members: { entity: Entity; row: Row }[]; request?: number }[] = [];
  /** Broken invariants that were reported, since several changes can lead to the same one. */
  readonly reported = new Set<string>();
  /** What all actions and triggers have written. An import starts it afresh at each checkpoint. */
  actionWrites = 0;
  /** Set where the formulas were worked out for these very records beforehand, and none overflowed. */
  hasProvedFormulas = false;

  constructor(
    readonly caller: Caller,
    connection: Connection,
    readonly options: WriterOptions & { revision: number },
  ) {
    this.meter = new MeteredConnection(connection, caller.limits);
    this.unitOfWork = new UnitOfWork(caller, this.meter);
    this.sizes = new RecordSizes(caller.limits);
    this.redaction = options.redacts && !caller.access.isAdmin ? new DryRunRedaction(this.unitOfWork) : null;
  }

  announce(entity: Entity, id: string, events: string[], cause?: Cause): void {
    if (entity.actions.size === 0) return;
    const known = this.announced.get(id);
    this.announced.set(id, {
      entity,
      events: new Set([...(known?.events ?? []), ...events]),
      cause: cause ?? known?.cause,
    });
  }

  refuse(
    { path, request }: RequestLocation,
    member: string | null,
    { code, message }: Reason,
    onlyWarn = false,
  ): void {
    const field = path === null ? null : [path, member].filter(Boolean).join('.') || null;
    const list = onlyWarn ? this.warnings : this.violations;
    if (list.length < MAX_VIOLATIONS)
      list.push({
        code,
        field,
        message,
        ...(request !== undefined && { request }),
      });
    if (this.violations.length >= MAX_VIOLATIONS) throw invalid(this.violations);
  }

  refuseValue(record: RequestLocation & { id: string }, field: Field, reason: Reason): void {
    this.faulty.set(record.id, (this.faulty.get(record.id) ?? new Set<Field>()).add(field));
    this.refuse(record, field.name, reason);
  }

  isFaulty(id: string, field: Field): boolean {
    return this.faulty.get(id)?.has(field) ?? false;
  }
}
