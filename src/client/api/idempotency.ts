import { GUEST_HEADER } from '../../core/protocol/constants.ts';
import { keep, recall, useKept } from '../ui/tab-storage.ts';

/** A write as it was sent, with what its sender needs to handle a late reply. It is plain data. */
export interface Attempt {
  method: string;
  path: string;
  query?: Record<string, string | string[] | number | boolean | null | undefined>;
  body?: unknown;
  version?: number;
  note?: unknown;
}

/** Attempts that got no reply. They share one key, so the server has applied at most one of them. */
export interface Unanswered {
  key: string;
  attempts: Attempt[];
}

/** `crypto.randomUUID` is missing on a plain HTTP address, such as one in an office's network. */
export function newKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Guests have no account, so the server tells one's keys from another's by an id that lasts as long as the tab. */
function guestId(): string {
  const { id } = recall<{ id: string }>('guest') ?? { id: newKey() };
  keep('guest', { id });
  return id;
}

export function idempotencyHeaders(key = newKey()): Record<string, string> {
  return { 'Idempotency-Key': key, [GUEST_HEADER]: guestId() };
}

const storageKey = (draft: string): string => `unanswered:${draft}`;

export function unansweredOf(draft: string): Unanswered | null {
  return recall(storageKey(draft));
}

/** Whether an attempt to save a draft is on its way, or has got no reply. */
export function useIsUnanswered(draft: string): boolean {
  return useKept(storageKey(draft)) !== null;
}

export function keepUnanswered(draft: string, unanswered: Unanswered): void {
  keep(storageKey(draft), unanswered.attempts.length > 0 ? unanswered : null);
}

/** For a draft that is saved or discarded: what is next sent under its name is a new write. */
export function forgetUnanswered(draft: string): void {
  keep(storageKey(draft), null);
}
