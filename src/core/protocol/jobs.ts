/** `GET /api/notices` with `limit` and `after`: the caller's own, newest first, as far as they may still read them. */
export interface NoticePage {
  items: Notice[];
  next: string | null;
  unread: number;
}

/** `POST /api/notices/read` with `{ids}` marks some as read, and with `{}` all. */
export interface Notice {
  id: string;
  message: string;
  at: string;
  read: boolean;
  /** The record that it is about, if its recipient can open that. */
  record: { entity: string; id: string } | null;
}

export const DELIVERY_STATUSES = ['pending', 'delivered', 'failed'] as const;

/**
 * A webhook or a mail. For admins, `GET /api/deliveries` with `status`, `limit` and `after` gives `{items, next}`,
 * newest first, and `POST /api/deliveries/{id}/retry` (204) sends one again.
 */
export interface Delivery {
  id: string;
  kind: 'webhook' | 'mail';
  /** The call's name, or the recipient's address. */
  target: string;
  /** A webhook's JSON, or a mail's text. */
  body: string;
  status: (typeof DELIVERY_STATUSES)[number];
  attempts: number;
  created_at: string;
  /** When it is next tried, while it is pending. */
  next_at: string | null;
  /** How the last attempt went, in words. */
  result: string | null;
}

/** `GET /api/webhooks`, for admins: `{items}`. */
export interface WebhookView {
  name: string;
  label: string;
  /** The environment variable that holds its address, and the host there, if it is set. */
  variable: string;
  host: string | null;
  /** The app's own signing secret, where the operator has not set one. */
  secret: string | null;
}

/** `GET /api/timers`, for admins: `{items}`. `POST /api/timers/{name}/run` runs one now, and gives its `TimerRun`. */
export interface TimerView {
  /** `entity.action` */
  name: string;
  label: string;
  entity: string;
  every: string;
  next_at: string | null;
}

/** `GET /api/timer-runs`, for admins, with `timer`, `limit` and `after`: `{items, next}`, newest first. */
export interface TimerRun {
  id: string;
  timer: string;
  started_at: string;
  /** Null while it runs, or if its server stopped. */
  finished_at: string | null;
  done: number;
  refused: number;
  /** The first of the records that were refused. `id` is null where the run as a whole failed. */
  refusals: { id: string | null; message: string }[];
}
