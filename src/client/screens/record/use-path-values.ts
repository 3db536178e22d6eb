import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { usePaths } from '../../api/queries.ts';
import { isPath } from '../../model/layout.ts';

/** The record with what its page shows of the records that it links to. All sections share the one request. */
export function usePathValues(entity: EntityView, id: string): RecordJson | undefined {
  const fields = entity.sections.flatMap(({ items }) => items.filter(isPath)).join(',');
  return usePaths(entity.name, id, fields);
}
