import { Overflow } from '../core/expression/values.ts';
import { Refusal } from '../core/protocol/problems.ts';
import { aboutOverflow } from '../core/messages/topics.ts';
import { DatabaseUnusable } from '../server/instance.ts';

export const REFUSED = 1;

/** A command's result, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Progress and remarks, on standard error, so that they never mix with a result. */
export function remark(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function reportFailure(error: unknown, json: boolean): void {
  process.exitCode = REFUSED;
  const isSystemError = error instanceof Error && 'syscall' in error;
  if (!(
    error instanceof Refusal ||
    error instanceof Overflow ||
    error instanceof DatabaseUnusable ||
    isSystemError
  ))
    throw error;
  const detail = error instanceof Overflow ? aboutOverflow(error)() : error.message;
  remark(detail);
  if (!json) return;
  const { code = 'FAILED', violations = [] } = error instanceof Refusal ? error : {};
  printJson({ code, detail, errors: violations });
}
