import { deferred } from '../../../ui/deferred.tsx';

export const BulkBar = deferred(async () => (await import('./bulk-bar.tsx')).BulkBar);
