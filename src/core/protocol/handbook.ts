import { z } from 'zod';
import { int, string, strings } from './common.ts';
import { defineRoutes } from './route.ts';

/** Never markup: whoever shows it keeps every piece as text. */
const ProsePiece = z.union([string, z.object({ code: string }), z.object({ strong: string })]);
export type ProsePiece = z.infer<typeof ProsePiece>;

export const Prose = z.array(ProsePiece).meta({ id: 'Prose' });
export type Prose = z.infer<typeof Prose>;

const HandbookItem = z
  .object({
    text: Prose,
    get items() {
      return z.array(HandbookItem).optional();
    },
  })
  .meta({ id: 'HandbookItem' });
export type HandbookItem = z.infer<typeof HandbookItem>;

const Diagram = z.object({
  kind: z.enum(['states', 'relationships']),
  title: string,
  /** The first of a diagram of states is where a record starts. */
  nodes: strings,
  /** By position in `nodes`. */
  edges: z.array(z.object({ from: int, to: int, label: string })),
});
export type Diagram = z.infer<typeof Diagram>;

const HandbookBlock = z.union([
  z.object({ kind: z.literal('heading'), text: string }),
  z.object({ kind: z.literal('paragraph'), text: Prose }),
  z.object({ kind: z.literal('list'), items: z.array(HandbookItem) }),
  // The first cell of a row is its heading.
  z.object({ kind: z.literal('table'), title: string, head: strings, rows: z.array(z.array(Prose)) }),
  Diagram,
]);
export type HandbookBlock = z.infer<typeof HandbookBlock>;

/** `ninefold describe` prints this too. */
const Handbook = z.object({
  title: string,
  chapters: z.array(z.object({ name: string, title: string, blocks: z.array(HandbookBlock) })),
});
export type Handbook = z.infer<typeof Handbook>;

export const handbookRoutes = defineRoutes('Definition', {
  'GET /handbook': {
    access: { admin: 'read the handbook' },
    id: 'handbook',
    summary: 'Get the handbook',
    reply: Handbook,
  },
});
