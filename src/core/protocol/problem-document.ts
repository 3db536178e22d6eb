import { z } from 'zod';
import { int, maybeString, string } from './common.ts';
import { REFUSAL_STATUS, type RefusalCode as Code } from './problems.ts';

export const RefusalCode = z.enum(Object.keys(REFUSAL_STATUS) as Code[]);

/** One reason why a write was refused. */
const Violation = z.object({
  /** One of `VIOLATION_CODES`, or one of the app's own errors. */
  code: string,
  /** A field, a path such as `lines.2.amount`, or null for the record as a whole. */
  field: maybeString,
  message: string,
  /** In a batch or an import, the position of the request or row, from 0. */
  request: int.optional(),
  /** The request's header that is at fault, where it is not the body. */
  header: string.optional(),
});
export type Violation = z.infer<typeof Violation>;

/** An RFC 9457 problem document. */
export const Problem = z
  .object({
    type: string,
    title: string,
    status: int,
    code: RefusalCode,
    detail: string,
    errors: z.array(Violation).optional(),
    /** In a batch, the position of the refused request, from 0. */
    request: int.optional(),
    /** With a 500: what to look for in the server's log. */
    request_id: string.optional(),
  })
  .meta({ id: 'Problem' });
export type Problem = z.infer<typeof Problem>;
