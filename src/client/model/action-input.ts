import type { AppView, InputView } from '../../core/protocol/app-view.ts';
import { keep, recall } from '../ui/tab-storage.ts';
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

/** Puts a value into the action's dialog before that opens. */
export function prefillInput(
  app: AppView,
  owner: ActionOwner,
  { name, type }: InputView,
  value: string,
): void {
  const draft = inputDraftName(app, owner);
  keep(draft, { ...recall<object>(draft), [`${name} ${type}`]: { value } });
}

export function forgetInput(app: AppView, owner: ActionOwner): void {
  keep(inputDraftName(app, owner), null);
}
