import { useQuery } from '@tanstack/react-query';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { recordsApi } from '../../api/records.ts';
import { isPath } from '../../model/layout.ts';

/** The record with what its page shows of the records that it links to. All sections share the one request. */
export function usePathValues(entity: EntityView, id: string): RecordJson | undefined {
  const fields = entity.sections.flatMap(({ items }) => items.filter(isPath)).join(',');
  return useQuery({
    queryKey: ['records', entity.name, 'paths', id, fields],
    queryFn: () => recordsApi.get(entity.name, id, fields),
    enabled: fields !== '',
  }).data;
}
