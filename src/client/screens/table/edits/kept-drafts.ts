import { t } from '../../../messages/catalogue.ts';
import type { RowDraft } from './drafts.ts';

export function readDrafts(key: string): RowDraft[] {
  const interrupted = [{ code: 'OFFLINE', field: null, message: t.edits.interrupted }];
  return (JSON.parse(sessionStorage.getItem(key) ?? '[]') as RowDraft[]).map((draft) =>
    draft.problems.length > 0 ? draft : { ...draft, problems: interrupted },
  );
}

export function keepDrafts(key: string, drafts: RowDraft[]): void {
  sessionStorage.removeItem(key);
  try {
    if (drafts.length > 0) sessionStorage.setItem(key, JSON.stringify(drafts));
  } catch {
    // The tab's storage is full. The drafts stay on the page, and closing it still asks first.
  }
}
