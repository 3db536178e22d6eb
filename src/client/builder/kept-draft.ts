/** The admin's draft. The page holds it and sends each change to the server, so that it outlasts the tab. */
import type { KeptDraft } from '../../core/protocol/definition.ts';
import { call } from '../api/call.ts';
import { createStore } from '../ui/store.ts';
import { keep, recall } from '../ui/tab-storage.ts';
import { toastFailure } from '../ui/toasts.tsx';

/** The tab holds a change until the server has it, in case the page is reloaded before that. */
const UNSENT = 'unsent-draft';
const PAUSE_BETWEEN_SENDS_MS = 500;

const unsent = (): { draft: KeptDraft | null } | null => recall(UNSENT);

const shown = createStore<KeptDraft | null>(null);
let changes = 0;
let sending: Promise<void> | null = null;
let lastSentAt = 0;

function show(next: KeptDraft | null): void {
  if (JSON.stringify(next) !== JSON.stringify(shown.get())) shown.set(next);
}

async function sendLatest(): Promise<void> {
  while (unsent()) {
    const pause = lastSentAt + PAUSE_BETWEEN_SENDS_MS - Date.now();
    if (pause > 0) await new Promise((resolve) => setTimeout(resolve, pause));
    const change = unsent()!;
    lastSentAt = Date.now();
    await (change.draft
      ? call('PUT /definition/draft', { body: change.draft })
      : call('DELETE /definition/draft'));
    if (unsent() === change) keep(UNSENT, null);
  }
}

/** Resolves once the server has the draft as the page does. */
export function sendDraft(): Promise<void> {
  if (unsent()) sending ??= sendLatest().finally(() => (sending = null));
  return sending ?? Promise.resolve();
}

export const isDraftUnsent = (): boolean => unsent() !== null;

export const { get: readKeptDraft, use: useKeptDraft } = shown;

/** Null discards it. */
export function keepDraft(next: KeptDraft | null): void {
  if (!next && !shown.get()) return;
  changes++;
  keep(UNSENT, { draft: next });
  show(next);
  if (!sending) sendDraft().catch(toastFailure);
}

/** Takes up the server's draft, which another tab may have changed. A change that this tab has yet to send goes first. */
export async function fetchKeptDraft(): Promise<void> {
  const own = unsent();
  if (own) {
    show(own.draft);
    if (!sending) sendDraft().catch(toastFailure);
    return;
  }
  const before = changes;
  const stored = await call('GET /definition/draft');
  if (changes === before) show(stored.draft);
}
