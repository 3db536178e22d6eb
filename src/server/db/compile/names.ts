import type { Entity, Field } from '../../../core/definition/model.ts';
import { identifier, type Sql } from '../sql.ts';

// PostgreSQL gives every table these columns itself.
const TAKEN = new Set(['ctid', 'tableoid', 'xmin', 'xmax', 'cmin', 'cmax']);

/** When a record went to the trash, and the id of the record whose deletion put it there. */
export const DELETED_AT = '_deleted_at';
export const DELETED_WITH = '_deleted_with';

/** Ends the name of a search index. */
export const SEARCH_MARK = 's';

export function columnName(field: Field): string {
  return TAKEN.has(field.name) ? `_${field.name}` : field.name;
}

export const tableOf = (entity: Entity): Sql => identifier(entity.table);
export const columnOf = (field: Field): Sql => identifier(columnName(field));
