import { createHash } from 'node:crypto';
import type { Entity, Field } from '../../../core/definition/model.ts';
import { identifier, type Sql } from '../sql.ts';

// PostgreSQL gives every table these columns itself.
const TAKEN = new Set(['ctid', 'tableoid', 'xmin', 'xmax', 'cmin', 'cmax']);

/** When a record went to the trash, and the id of the record whose deletion put it there. */
export const DELETED_AT = '_deleted_at';
export const DELETED_WITH = '_deleted_with';

/** Suffixes for the names of a search index and of a stored sort key. */
export const SEARCH_MARK = 's';
export const SORT_KEY_MARK = 'k';

/**
 * An index is named by a digest of its definition, so an index whose definition changes counts as missing and
 * is built again.
 */
export function indexName({ name }: Pick<Entity, 'name'>, contents: string, mark = ''): string {
  const digest = createHash('sha256').update(contents).digest('hex');
  return `_ix_${name}_${digest.slice(0, 10 - mark.length)}${mark}`;
}

export const entityOfIndex = (name: string): string => name.replace(/^_ix_|_[^_]+$/g, '');

export function columnName(field: Field): string {
  return TAKEN.has(field.name) ? `_${field.name}` : field.name;
}

export const tableOf = (entity: Entity): Sql => identifier(entity.table);
export const columnOf = (field: Field): Sql => identifier(columnName(field));
