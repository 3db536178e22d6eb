import { keep, recall } from '../ui/tab-storage.ts';

/** A write as it was sent, with whatever its sender needs to take in a late reply. It is plain data. */
export interface Attempt {
  method: string;
  path: string;
  query?: Record<string, string | number | boolean | null | undefined>;
  body?: unknown;
  version?: number;
  note?: unknown;
}

/** Attempts that got no reply. They share one key, so the server has carried out at most one of them. */
export interface Unanswered {
  key: string;
  attempts: Attempt[];
}

/** `crypto.randomUUID` is missing on a plain HTTP address, such as one in an office's network. */
export function newKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** The tab's storage may be full, so it only serves to outlast a reload. */
const byDraft = new Map<string, Unanswered | null>();
const storageKey = (draft: string): string => `unanswered:${draft}`;

export function unansweredOf(draft: string): Unanswered | null {
  if (!byDraft.has(draft)) byDraft.set(draft, recall<Unanswered>(storageKey(draft)));
  return byDraft.get(draft) ?? null;
}

export function keepUnanswered(draft: string, { key, attempts }: Unanswered): void {
  const unanswered = attempts.length > 0 ? { key, attempts } : null;
  byDraft.set(draft, unanswered);
  keep(storageKey(draft), unanswered);
}

/** For a draft that is saved or discarded: what is next sent under its name is a new write. */
export function forgetUnanswered(draft: string): void {
  keepUnanswered(draft, { key: '', attempts: [] });
}
