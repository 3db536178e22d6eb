import { whereAny } from '../../../core/access/access.ts';
import { storedFields, type Entity } from '../../../core/definition/model.ts';
import type { TrashPage } from '../../../core/protocol/trash.ts';
import { pageOfRecords } from '../../records/read/list.ts';
import type { Reader } from '../../records/read/reader.ts';

/** The deleted records that the caller may read and restore. What was deleted with another comes back with that one. */
export function trashOf(
  reader: Reader,
  entity: Entity,
  request: { search?: string; limit?: number; after?: string },
): Promise<TrashPage> {
  const grants = reader.caller.access.grants(entity, 'delete');
  if (grants.length === 0)
    throw reader.caller.forbidden(
      reader.caller.messages.mayNotAny({ verb: 'restore', plural: entity.plural }),
    );
  // A formula would be worked out without the lines that were deleted with its record.
  const fields = storedFields(entity).map(({ name }) => name);
  return pageOfRecords(
    reader,
    entity,
    { ...request, fields, sort: ['-updated_at'], titles: true },
    { trash: 'roots', offered: [whereAny(grants)] },
  );
}
