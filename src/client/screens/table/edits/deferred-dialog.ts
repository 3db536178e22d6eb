import { deferred } from '../../../ui/deferred.tsx';

export const RowDialog = deferred(async () => (await import('./row-dialog.tsx')).RowDialog);
