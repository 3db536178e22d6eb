import { isStored, type Entity, type Field, type Row } from '../../../core/definition/model.ts';
import { allNodes } from '../../../core/expression/expression.ts';
import { emptyValue, sameValue } from '../../../core/fields/field-types.ts';
import type { ChangeKind } from '../../../core/protocol/records.ts';
import type { HistoryRow } from '../../db/stores/history.ts';
import type { Place, Transaction, Written } from './transaction.ts';

interface Touched {
  entity: Entity;
  before: Row | null;
  after: Row;
  kind: ChangeKind;
  action: string | null;
  parent: Touched | null;
}

const EVENTS: Record<ChangeKind, string[]> = {
  create: ['create', 'change'],
  update: ['update', 'change'],
  action: ['change'],
  restore: ['change'],
  delete: [],
};

const formulasOfOld = new WeakMap<Entity, Field[]>();

/** The formulas that rules and steps read from `old`. They must be computed before anything changes. */
function rememberedFormulas(entity: Entity): Field[] {
  const known = formulasOfOld.get(entity);
  if (known) return known;
  const expressions = [
    ...entity.rules.flatMap((rule) => [
      rule.when,
      rule.kind === 'check' ? rule.condition : null,
      ...(rule.objection?.message ?? []),
    ]),
    ...[...entity.actions.values()].flatMap(({ steps }) =>
      steps.flatMap((step) => [step.condition, ...step.values.values()]),
    ),
  ];
  const read = expressions
    .flatMap((expression) =>
      expression === null || typeof expression === 'string' ? [] : allNodes(expression),
    )
    .flatMap((node) =>
      node.kind === 'field' && node.operands[0].kind === 'variable' && node.operands[0].name === 'old'
        ? [node.field]
        : [],
    );
  const formulas = [...new Set(read)].filter((field) => field.formula);
  formulasOfOld.set(entity, formulas);
  return formulas;
}

function changesOf({ entity, before, after, kind }: Touched): HistoryRow['changes'] {
  const changes: HistoryRow['changes'] = {};
  for (const field of kind === 'delete' || kind === 'restore' ? [] : entity.fields.values()) {
    if (field.system || !isStored(field)) continue;
    const [was, is] = [before?.[field.name] ?? emptyValue(field), after[field.name] ?? emptyValue(field)];
    if (!sameValue(was, is)) changes[field.name] = [was, is];
  }
  return changes;
}

/**
 * One request's writes, and the only code that changes rows. However often it touches a record, that record gets one
 * new version and one entry in its history; touching a line touches its parent.
 */
export class Operation {
  private readonly touched = new Map<string, Touched>();

  constructor(
    readonly transaction: Transaction,
    /** An import of past records: it may give states, sequences and `created_*`, and is not held to locks and checks. */
    readonly historical = false,
  ) {}

  private get stamp(): Row {
    const { circumstances, actor } = this.transaction.caller;
    return { updated_at: circumstances.now, updated_by: actor.me?.id ?? null };
  }

  /** Call this before a new line is written, so that its parent's `old` is still whole. */
  async touchParent(entity: Entity, row: Row, { request }: Place): Promise<Touched | null> {
    const via = entity.ownedBy?.via;
    const id = via && row[via.name];
    if (!via || typeof id !== 'string') return null;
    const known = this.touched.get(id);
    if (known) return known;
    // An import may give a line before its parent.
    const exists = (await this.transaction.workspace.row(via.target, id)) !== null;
    return exists ? this.touch(via.target, id, 'update', { path: null, request }) : null;
  }

  async create(entity: Entity, values: Row, place: Place): Promise<Written> {
    const { stamp } = this;
    const parent = entity.ownedBy && (await this.touchParent(entity, values, place));
    const row: Row = {
      version: 1,
      created_at: stamp.updated_at!,
      created_by: stamp.updated_by!,
      ...stamp,
      ...values,
    };
    const id = row.id as string;
    this.transaction.workspace.insert(entity, row);
    this.touched.set(id, { entity, before: null, after: row, kind: 'create', action: null, parent });
    const written = {
      entity,
      old: null,
      events: EVENTS.create,
      path: place.path,
      request: place.request,
      historical: this.historical,
    };
    this.transaction.written.set(id, written);
    return written;
  }

  /** Gives the record its new version, with the first of its new values. */
  async touch(
    entity: Entity,
    id: string,
    kind: ChangeKind,
    place: Place,
    values: Row = {},
    action: string | null = null,
  ): Promise<Touched> {
    const { workspace, written } = this.transaction;
    const known = this.touched.get(id);
    if (known) {
      if (Object.keys(values).length > 0) await workspace.update(entity, id, values);
      known.after = { ...known.after, ...values };
      return known;
    }
    const before = (await workspace.row(entity, id))!;
    const parent = await this.touchParent(entity, before, place);
    const formulas = written.has(id) ? [] : rememberedFormulas(entity);
    const [remembered] =
      formulas.length > 0
        ? await workspace.select({ entity, ids: [id], fields: formulas, trash: 'too' })
        : [];

    const record = written.get(id) ?? {
      entity,
      old: { ...before, ...remembered },
      events: [],
      path: null,
      historical: this.historical,
    };
    const events = [
      ...(record.old === null && kind === 'update' ? [] : EVENTS[kind]),
      ...(action ? [action] : []),
    ];
    written.set(id, {
      ...record,
      ...(place.path !== null || record.path === null ? { path: place.path, request: place.request } : {}),
      events: [...new Set([...record.events, ...events])],
      deleted: kind === 'delete',
      restored: record.restored || kind === 'restore',
    });

    const changed = { ...values, ...this.stamp, version: (before.version as number) + 1 };
    await workspace.update(entity, id, changed);
    const touched = { entity, before, after: { ...before, ...changed }, kind, action, parent };
    this.touched.set(id, touched);
    return touched;
  }

  writeHistory(): void {
    for (const [recordId, touched] of this.touched) {
      const { entity, after, kind, action, parent } = touched;
      this.transaction.workspace.log({
        recordId,
        version: after.version as number,
        entity: entity.name,
        at: after.updated_at as string,
        userId: after.updated_by as string | null,
        kind,
        action,
        changes: changesOf(touched),
        parent: parent && { id: parent.after.id as string, version: parent.after.version as number },
      });
    }
  }
}
