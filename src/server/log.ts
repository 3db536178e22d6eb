import { pino } from 'pino';

export const LOG_LEVELS = ['info', 'warn', 'error', 'silent'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

const FLUSH_MS = 100;
/** Lines are dropped once their reader is this far behind. */
const MOST_UNREAD_BYTES = 16 * 1024 * 1024;
const LAST_LINES_MS = 2000;
const MOST_CAUSES = 4;

let unwritten = '';

function flush(): void {
  if (unwritten && process.stderr.writableLength < MOST_UNREAD_BYTES) process.stderr.write(unwritten);
  unwritten = '';
}

/** Removes secrets that errors may quote: a URL's password or secret path, or a value that was sent to PostgreSQL. */
function withoutSecrets(text: string): string {
  return text
    .replace(/\b((?!file:)[a-z][a-z\d+]{1,15}:\/\/)(?:\S*@)?([\w.:[\]-]*)\S*/gi, '$1$2')
    .replace(/: "[^]*"/, ': "…"');
}

/** Only these parts are logged, since drivers attach queries, rows and headers to their errors. */
function describeError(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { message: withoutSecrets(String(error)) };
  const { name, message, stack = '', code, cause } = error as NodeJS.ErrnoException;
  return {
    type: name,
    code,
    message: withoutSecrets(message),
    stack: stack.replace(message, '').match(/(?<=^ +at ).*/gm),
    ...(cause !== undefined && depth < MOST_CAUSES && { cause: describeError(cause, depth + 1) }),
  };
}

/**
 * One line of JSON an event, on standard error. Give an error as `err`, and a message always: `log.error({ err }, 'What failed')`.
 * Lines are gathered here because pino's own buffer retries for ever at exit when the disk is full.
 */
export const log = pino(
  {
    level: 'warn',
    base: { pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: describeError },
  },
  {
    write(line) {
      if (!unwritten) setTimeout(flush, FLUSH_MS).unref();
      unwritten += line;
    },
  },
);

/** Call this when all else is done. Node would wait for ever on a pipe that nobody reads. */
export function endLog(): void {
  flush();
  if (process.stderr.writableLength > 0) setTimeout(() => process.exit(), LAST_LINES_MS).unref();
}

process.on('exit', flush);
// A log that cannot be written must not stop the server.
process.stderr.on('error', () => undefined);
