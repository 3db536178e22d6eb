import type { AppView } from '../../core/protocol/app-view.ts';
import { keep } from '../ui/tab-storage.ts';
import { lineageOf } from './lineage.ts';

/** One action on one record. */
export type ActionOwner = { entity: string; action: string; record: string };

/** One action on whichever records are selected in a table. */
export const onSelection = (entity: string, action: string): ActionOwner => ({
  entity,
  action,
  record: 'selection',
});

/** The name under which the tab keeps what is typed for the action. */
export function inputDraftName(app: AppView, { entity, action, record }: ActionOwner): string {
  return `input:${app.me?.id}:${record}:${lineageOf(app, 'action', action, entity)}`;
}

export function forgetInput(app: AppView, owner: ActionOwner): void {
  keep(inputDraftName(app, owner), null);
}
