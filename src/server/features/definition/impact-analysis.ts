import { fieldOf, type Entity, type Field } from '../../../core/definition/model.ts';
import { asText, self } from '../../../core/expression/build.ts';
import type { Migration } from '../../../core/migration/compare.ts';
import type { Finding, Sample } from '../../../core/protocol/plan.ts';
import { FINDING_KINDS } from '../../../core/protocol/constants.ts';
import type { Connection } from '../../db/database.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { shortened } from '../../../core/shortened.ts';
import { planMessages, type PlanMessages } from '../../../core/messages/topics.ts';
import { countUnrestricted, type ImpactCount } from '../../db/entities/impact-counts.ts';
import {
  recordPages,
  selectRecords,
  type RecordQuery,
  type SelectedRecord,
} from '../../db/entities/select.ts';
import type { Selection } from '../../db/entities/selection.ts';
import { Caller, OPERATOR } from '../../records/actor.ts';

const ROWS_PER_PAGE = 2000;
const SHOWN_LENGTH = 200;

/** Shortens a value for display in a plan. */
export function shown<Value>(value: Value): Value | string {
  return typeof value === 'string' ? shortened(value, SHOWN_LENGTH) : value;
}

/** Holds the state of one analysis of how a migration affects the stored records, and collects its findings. */
export class ImpactAnalysis {
  readonly findings: Finding[] = [];
  readonly before: Caller;
  readonly after: Caller;
  readonly messages: PlanMessages;

  constructor(
    readonly connection: Connection,
    readonly migration: Migration,
    readonly at: Date,
  ) {
    this.messages = planMessages(migration.after);
    this.before = new Caller(migration.before, migration.limits, OPERATOR, at);
    this.after = new Caller(migration.after, migration.limits, OPERATOR, at);
  }

  /** Such as: “Due” of Task. */
  nameOf({ label, entity }: Field): string {
    return this.messages.field({ label, table: entity.label });
  }

  /** Pages of records of the applied definition, oldest first. */
  pages(query: RecordQuery): AsyncGenerator<SelectedRecord[]> {
    const paged = { ...query, fields: [fieldOf(query.entity, 'id'), ...query.fields], limit: ROWS_PER_PAGE };
    return recordPages(this.connection, this.before.unrestricted, paged, this.migration.limits.pageBytes);
  }

  /** Counts records of the applied definition. */
  countRecords(selection: Selection): Promise<ImpactCount> {
    return countUnrestricted(this.connection, { ...selection, evalContext: this.before.evalContext });
  }

  /** Records are named as they are now, since that is how someone would look for them. */
  async samples(entity: Entity, ids: string[], values?: FieldValue[]): Promise<Sample[]> {
    const query = {
      entity,
      ids,
      trash: 'too' as const,
      fields: [],
      extras: [self(entity), asText(self(entity))],
    };
    const titles = new Map(
      (await selectRecords(this.connection, this.before.unrestricted, query)).map(
        ({ extras: [id, title] }) => [id, title],
      ),
    );
    return ids.map((id, index) => ({
      entity: entity.name,
      id,
      title: shown(titles.get(id) as string | null),
      ...(values && { value: shown(values[index]) }),
    }));
  }

  report(
    kind: Finding['kind'],
    subject: string,
    message: string,
    count = 0,
    samples: Sample[] = [],
    cause: Pick<Finding, 'values' | 'rule' | 'from_now_on' | 'advice'> = {},
  ): void {
    this.findings.push({ kind, effect: FINDING_KINDS[kind], subject, message, count, samples, ...cause });
  }
}
