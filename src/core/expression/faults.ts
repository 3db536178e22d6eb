export interface ExpressionFault {
  code: 'SYNTAX' | 'UNKNOWN_NAME' | 'TYPE_MISMATCH' | 'NOT_ALLOWED' | 'CYCLE' | 'LIMIT';
  message: string;
  hint?: string;
  /** Where in the expression's text. */
  offset: number;
}

/** If it holds no faults, its cause has been reported already, such as a field of an unknown type. */
export class ExpressionError extends Error {
  constructor(readonly faults: ExpressionFault[]) {
    super(faults.map(({ message, hint }) => (hint ? `${message} ${hint}` : message)).join(' '));
  }
}

export interface Located {
  start: number;
}

export function fail(code: ExpressionFault['code'], at: Located, message: string, hint?: string): never {
  throw new ExpressionError([{ code, message, hint, offset: at.start }]);
}

/** Maps over all items even when some fail, so that every fault is reported at once. */
export function collect<T, R>(items: T[], check: (item: T) => R): R[] {
  const errors: ExpressionError[] = [];
  const results = items.flatMap((item) => {
    try {
      return [check(item)];
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      errors.push(error);
      return [];
    }
  });
  if (errors.length > 0) throw new ExpressionError(errors.flatMap((error) => error.faults));
  return results;
}
