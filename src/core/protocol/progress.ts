import { z } from 'zod';
import { Problem } from './problem-document.ts';

const Progress = z
  .object({
    /** The files are read once to understand them, and once more to load them. */
    stage: z.enum(['reading', 'loading']),
    /** From 0 to 1, within the stage. */
    fraction: z.number(),
  })
  .meta({ id: 'Progress' });
export type Progress = z.infer<typeof Progress>;

/**
 * A call that can take long answers 200 with `application/x-ndjson`: one of these a line, as they happen. The last
 * line is a `result` or a `problem`. What is refused before the work starts is an ordinary problem document. Closing
 * the connection cancels an import, and then nothing is changed.
 */
export type StreamLine<Result> = { progress: Progress } | { result: Result } | { problem: Problem };

export const streamLineOf = <Result>(result: z.ZodType<Result>): z.ZodType<StreamLine<Result>> =>
  z.union([z.object({ progress: Progress }), z.object({ result }), z.object({ problem: Problem })]);
