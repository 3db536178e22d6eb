import type { BatchReply, RecordJson, Skipped } from '../../core/protocol/records.ts';
import { question } from './question.ts';

/** Tells the person of the items that a write's steps left out. */
export const skippedReport = question<Skipped[], void>(undefined);

export function reportSkipped(reply: unknown): void {
  const { responses = [{ body: reply as RecordJson | null }] } = (reply ?? {}) as Partial<BatchReply>;
  const skipped = responses.flatMap(({ body }) => body?._skipped ?? []);
  if (skipped.length > 0) void skippedReport.ask(skipped);
}
