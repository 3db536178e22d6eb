import type { RecordJson } from './records.ts';

/** The server-sent events of `GET /api/events`, by name, each with this JSON as its data. */
export interface Events {
  /** The first of every stream. Whatever changed before it is not told, so read again what you show. */
  ready: Record<string, never>;
  /** A readable record changed, or has just ceased to be readable. `id` is null where many of the entity did. */
  change: { entity: string; id: string | null };
  /** A readable record's comments changed. */
  comment: { entity: string; id: string };
  /** The caller's notices changed. */
  notice: Record<string, never>;
  /** The definition or the caller's roles changed: read `/api/app` and all else again. */
  app: Record<string, never>;
}

export const MAX_COMMENT_LENGTH = 10_000;

/**
 * `GET /api/records/{entity}/{id}/comments` with `limit` and `after` gives `{items, next}`, newest first. `POST` there
 * takes a `NewComment`. `PUT …/comments/{comment}` takes one too, and `DELETE` removes it.
 */
export interface Comment {
  id: string;
  text: string;
  at: string;
  edited_at: string | null;
  /** `name` is null where the caller may not read that user. */
  by: { id: string; name: string | null };
  /** `name` is what follows the `@` in the text. */
  mentions: { id: string; name: string }[];
  /** Its author edits and deletes it, and an admin deletes it. */
  can: { update: boolean; delete: boolean };
  /** Only in the reply to a write: those newly mentioned who cannot read the comment, and so were not told. */
  unreached?: string[];
}

/** `GET /api/records/{entity}/{id}/comments/readers`: who else reads them, as far as the caller can know. */
export interface CommentReaders {
  /** All who are signed in. The other members are then empty. */
  everyone: boolean;
  /** The labels of the roles all of whose holders do. */
  roles: string[];
  /** The names of people whom the record itself names, such as its owner. */
  people: string[];
  /** The labels of the roles some of whose holders may. */
  some_of: string[];
  /** Whether there may be more, whom the caller can name neither by name nor by role. */
  others: boolean;
}

export interface NewComment {
  text: string;
  /** Ids of users whom the caller may read. One counts where the text has `@` and that user's title. */
  mentions?: string[];
}

/**
 * `GET /api/views?entity=` gives `{items}`: the caller's own and the shared ones, by name. `POST /api/views` takes a
 * `NewView`, as does `PUT /api/views/{id}`; `DELETE` removes one.
 */
export interface SavedView extends NewView {
  id: string;
  mine: boolean;
  /** Its author changes it, and so does an admin once it is shared. */
  can_change: boolean;
}

export interface NewView {
  entity: string;
  /** The screen that it is a view of, or null for the entity's plain table. */
  screen: string | null;
  name: string;
  shared: boolean;
  /** The query of the table's address, without `?`. A condition on a field that is hidden from the reader is withheld. */
  query: string;
}

/** `GET /api/search?search=`: the first few readable records of each entity that has any. */
export interface SearchReply {
  groups: { entity: string; items: { id: string; title: string | null }[]; more: boolean }[];
}

/** `GET /api/inbox`: the records that wait for an action of the caller's, longest waiting first. */
export interface Inbox {
  groups: {
    entity: string;
    /** Each record has its titles, and the fields of its entity's usual columns. */
    items: { record: RecordJson; actions: string[] }[];
    more: boolean;
  }[];
}

/** `GET /api/trash/{entity}` with `search`, `limit` and `after`: what the caller may restore, last deleted first. */
export interface TrashPage {
  /** Records with titles. `updated_at` and `updated_by` tell of the deletion. */
  items: RecordJson[];
  next: string | null;
}
