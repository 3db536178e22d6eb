import { fieldOf, type Entity } from '../../../core/definition/model.ts';
import type { Notice } from '../../../core/protocol/notices.ts';
import {
  noticesOf,
  unreadNoticesOf,
  type NoticeParts,
  type NoticeSource,
  type StoredNotice,
} from '../../db/stores/notices.ts';
import type { PageRequest } from '../../db/stores/paging.ts';
import { withReadable } from '../../records/read/audiences.ts';
import { earlyMessage, hasHiddenValues } from './early-notices.ts';
import { lostSources, otherRecordOf } from '../../records/read/notice-sources.ts';
import type { Reader } from '../../records/read/reader.ts';
import { UnitOfWork } from '../../records/unit-of-work.ts';
import { mentionMessage } from '../comments/service.ts';

const NOTICES_PER_QUERY = 2000;

const partsOf = (notices: StoredNotice[]): NoticeParts[] => notices.flatMap(({ parts }) => parts ?? []);

const isLost = (piece: NoticeParts['pieces'][number], lost: Set<NoticeSource>): boolean =>
  typeof piece !== 'string' && piece.sources.some((source) => lost.has(source));

/** Filters notices about one entity's records to those that the caller may still read. */
async function keepAbout(reader: Reader, entity: Entity, notices: StoredNotice[]): Promise<StoredNotice[]> {
  const changedAt = async (ids: string[], trash?: 'too'): Promise<Map<unknown, unknown>> => {
    const query = { entity, ids, trash, fields: [fieldOf(entity, 'id'), fieldOf(entity, 'updated_at')] };
    const found = await new UnitOfWork(reader.caller, reader.connection).selectVisible(query);
    return new Map(found.map((row) => [row.id, row.updated_at]));
  };
  const idsOf = (some: StoredNotice[]): string[] => [...new Set(some.map(({ record }) => record!.id))];
  const readable = await changedAt(idsOf(notices));
  const trashed = await changedAt(
    idsOf(notices).filter((id) => !readable.has(id)),
    'too',
  );
  const mentionedOn = idsOf(notices.filter(({ commentId }) => commentId)).filter((id) => readable.has(id));
  const withComments = new Set(await withReadable(reader, 'comments', entity, mentionedOn));
  return notices.flatMap((notice) => {
    const { id } = notice.record!;
    if (notice.commentId) return withComments.has(id) ? notice : [];
    // An action may notify someone of a record and then delete it. That notice stays, without a link.
    return readable.has(id) ? notice : trashed.get(id) === notice.at ? { ...notice, record: null } : [];
  });
}

/** A notice can be read if its record can. One without a record can be read if all of its values can. */
async function keepReadable(reader: Reader, notices: StoredNotice[]): Promise<StoredNotice[]> {
  const { caller } = reader;
  const unlinked = notices.filter(({ record }) => !record);
  const lost = await lostSources(reader, partsOf(unlinked));
  const kept = unlinked.filter(({ parts, message }) =>
    parts ? !parts.pieces.some((piece) => isLost(piece, lost)) : !hasHiddenValues(caller, message),
  );
  for (const entity of caller.app.entities.values()) {
    const about = notices.filter(({ record }) => record?.entity === entity.name);
    if (about.length > 0 && caller.access.may('read', entity))
      kept.push(...(await keepAbout(reader, entity, about)));
  }
  return kept.sort((a, b) => (a.id < b.id ? 1 : -1));
}

/** Builds the text of each notice from the values that the caller may read now. */
async function wordNotices(reader: Reader, notices: StoredNotice[]): Promise<Notice[]> {
  const { app, hiddenWord } = reader.caller;
  const lost = await lostSources(reader, partsOf(notices));
  const messageOf = async ({ parts, record, commentId, message }: StoredNotice): Promise<string> => {
    if (parts)
      return parts.pieces
        .map((piece) => (typeof piece === 'string' ? piece : isLost(piece, lost) ? hiddenWord : piece.text))
        .join('');
    if (!record) return message;
    const entity = app.entities.get(record.entity)!;
    return commentId
      ? mentionMessage(reader, entity, record.id, commentId)
      : earlyMessage(reader, entity, record.id, message);
  };
  const worded: Notice[] = [];
  for (const notice of notices) {
    const { id, at, read, record, parts } = notice;
    const other = parts && (await otherRecordOf(reader, parts, lost));
    worded.push({ id, message: await messageOf(notice), at, read, record: other ?? record });
  }
  return worded;
}

/** The caller's readable notices, newest first, some at a time. */
async function* readableNotices(
  reader: Reader,
  select: typeof noticesOf,
  { limit, after }: PageRequest,
): AsyncGenerator<StoredNotice[]> {
  for (let page = { limit, after }; ;) {
    const stored = await select(reader.connection, reader.caller.actor.me!.id, page);
    yield keepReadable(reader, stored);
    if (stored.length < page.limit) return;
    page = { limit: NOTICES_PER_QUERY, after: stored.at(-1)!.id };
  }
}

export async function listNotices(reader: Reader, page: PageRequest): Promise<Notice[]> {
  const found: StoredNotice[] = [];
  for await (const notices of readableNotices(reader, noticesOf, page))
    if (found.push(...notices) >= page.limit) break;
  return wordNotices(reader, found.slice(0, page.limit));
}

export async function countUnread(reader: Reader): Promise<number> {
  let count = 0;
  for await (const notices of readableNotices(reader, unreadNoticesOf, { limit: NOTICES_PER_QUERY }))
    count += notices.length;
  return count;
}

/** One of the caller's notices as they may read it now, if they may. */
export async function readNotice(reader: Reader, notice: StoredNotice): Promise<Notice | undefined> {
  return (await wordNotices(reader, await keepReadable(reader, [notice])))[0];
}
