import type { RefusalCode } from './problems.ts';

/** Never markup: whoever shows it keeps every piece as text. */
export type Piece = string | { code: string } | { strong: string };
export type Prose = Piece[];

export interface Item {
  text: Prose;
  items?: Item[];
}

export interface Diagram {
  kind: 'states' | 'relationships';
  title: string;
  /** The first of a diagram of states is where a record starts. */
  nodes: string[];
  /** By position in `nodes`. */
  edges: { from: number; to: number; label: string }[];
}

export type Block =
  | { kind: 'heading'; text: string }
  | { kind: 'paragraph'; text: Prose }
  | { kind: 'list'; items: Item[] }
  /** The first cell of a row is its heading. */
  | { kind: 'table'; title: string; head: string[]; rows: Prose[][] }
  | Diagram;

/** `GET /api/handbook`, and what `describe` prints. */
export interface Handbook {
  title: string;
  chapters: { name: string; title: string; blocks: Block[] }[];
}

/** `depends` on the values that the person would enter. */
export type Verdict = 'yes' | 'no' | 'depends';

/** One part of a condition, as it stands on a record. */
export interface Part {
  holds: boolean;
  text: string;
  /** The value that it found, where it tests one. */
  found?: string;
  parts?: Part[];
}

export interface Finding {
  about: 'account' | 'read' | 'field' | 'state' | 'grant' | 'lock' | 'guard' | 'input' | 'rule';
  /** Null where that cannot be told beforehand. */
  passes: boolean | null;
  text: Prose;
  /** In `app.yaml`. */
  line?: number;
  parts?: Part[];
}

export interface Answer {
  verdict: Verdict;
  /** For a no: the code of the refusal that a real attempt gets. Null for a field that is only left out of a reply. */
  refusal: RefusalCode | null;
  findings: Finding[];
}

/** `GET /api/records/{entity}/{id}/why?user=`. */
export interface Explanation {
  read: Answer;
  update: Answer;
  delete: Answer;
  actions: (Answer & { name: string; label: string })[];
  fields: { name: string; label: string; read: Answer; update: Answer }[];
}

/** One time that an admin viewed the app as someone else. */
export interface Viewing {
  id: string;
  at: string;
  /** When it ended, or will. */
  until: string;
  admin: { id: string; name: string };
  person: { id: string; name: string };
  address: string;
}

/** With a token, this header holds the `id` of a viewing. Browsers get a cookie. */
export const VIEWING_HEADER = 'Ninefold-Viewing';
