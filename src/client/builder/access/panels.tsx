/** The panels that open from outside the builder's page. The shell imports this, so each is `deferred`. */
import { deferred } from '../../ui/deferred.tsx';

export const OwnRowsPanel = deferred(async () => (await import('./own-rows-editor.tsx')).OwnRowsEditor);

export const OwnCellPanel = deferred(async () => (await import('./cell-editor.tsx')).OwnCellEditor);

export const StaffPanel = deferred(async () => (await import('./staff-editor.tsx')).StaffEditor);
