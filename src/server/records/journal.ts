import type { App, Entity, Field } from '../../core/definition/model.ts';
import { fieldsRead } from '../../core/expression/expression.ts';
import { isFile } from '../../core/fields/field-types.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import type { FeedEntry } from '../db/stores/feed.ts';
import type { HistoryRow } from '../db/stores/history.ts';

const MOST_LISTED = 500;

export interface FileChange {
  field: Field;
  recordId: string;
  before: FieldValue;
  after: FieldValue;
}

const watched = new WeakMap<Entity, { deciding: Field[]; files: Field[] }>();

/** The entity's fields that decide who reads a record, and those that hold files. */
function watchedFields(app: App, entity: Entity): { deciding: Field[]; files: Field[] } {
  if (!watched.has(entity)) {
    const read = [...app.roles.values()]
      .flatMap((role) => role.grants)
      .flatMap((grant) =>
        grant.entity === entity && grant.can.has('read') && grant.where ? [...fieldsRead(grant.where)] : [],
      );
    const fields = [...entity.fields.values()];
    watched.set(entity, {
      deciding: fields.filter((field) => read.includes(field)),
      files: fields.filter(isFile),
    });
  }
  return watched.get(entity)!;
}

/**
 * Collects the side effects of a transaction's history: the changes for the live feed, and the files that
 * were attached.
 */
export class Journal {
  private readonly changed = new Map<Entity, Map<string, FeedEntry> | FeedEntry>();
  private readonly fileChanges: FileChange[] = [];

  constructor(
    private readonly app: App,
    private readonly now: string,
  ) {}

  note({ entity: name, recordId: id, kind, changes }: HistoryRow): void {
    const entity = this.app.entities.get(name)!;
    const { deciding, files } = watchedFields(this.app, entity);
    for (const field of files.filter((one) => Object.hasOwn(changes, one.name))) {
      const [before, after] = changes[field.name]!;
      this.fileChanges.push({ field, recordId: id, before, after });
    }

    const listed = this.changed.get(entity) ?? new Map<string, FeedEntry>();
    if (!(listed instanceof Map) || listed.has(id)) return;
    const former = deciding.filter((field) => kind !== 'create' && Object.hasOwn(changes, field.name));
    const before = Object.fromEntries(former.map((field) => [field.name, changes[field.name]![0]]));
    listed.set(id, { kind: 'change', entity: name, id, ...(former.length > 0 && { before }) });
    this.changed.set(
      entity,
      listed.size > MOST_LISTED ? { kind: 'many', entity: name, at: this.now } : listed,
    );
  }

  takeFileChanges(): FileChange[] {
    return this.fileChanges.splice(0);
  }

  takeFeed(): FeedEntry[] {
    const entries = [...this.changed.values()].flatMap((listed) =>
      listed instanceof Map ? [...listed.values()] : listed,
    );
    this.changed.clear();
    return entries;
  }
}
