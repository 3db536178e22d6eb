import { FormulaFault } from '../../core/formulas/faults.ts';
import { sheetFormulaMessages, type LanguageSource } from '../../core/messages/topics.ts';

type Reasons = ReturnType<typeof sheetFormulaMessages>['reasons'];
export type ObstacleCode = keyof Reasons;

interface Details {
  name: string;
  count: number;
  row: number;
  saved: string;
  computed: string;
}

/** Why a formula is not carried over. It gets its words late, since a report and a field's help differ in language. */
export class Obstacle extends Error {
  constructor(
    readonly code: ObstacleCode,
    private readonly details: Partial<Details> = {},
  ) {
    super(code);
  }

  /** A whole sentence. */
  in(language: LanguageSource): string {
    const message = sheetFormulaMessages(language).reasons[this.code];
    return typeof message === 'string' ? message : message(this.details as Details);
  }
}

export function refuse(code: ObstacleCode, name?: string): never {
  throw new Obstacle(code, { name });
}

function ofFault({ code, details: { name } }: FormulaFault): Obstacle {
  if (code === 'unknownFunction' && name)
    return new Obstacle(name.startsWith('RAND') ? 'random' : 'unknownFunction', { name });
  if (code === 'arguments' && name) return new Obstacle('arguments', { name });
  if (code === 'tooLong') return new Obstacle('tooLong');
  if (['wrongKind', 'mismatch', 'textPlus', 'notDate'].includes(code)) return new Obstacle('kinds');
  return new Obstacle(code === 'needsTotal' ? 'spill' : 'unsupported');
}

export async function orObstacle<Result>(work: () => Result | Promise<Result>): Promise<Result | Obstacle> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof FormulaFault) return ofFault(error);
    if (error instanceof Obstacle) return error;
    throw error;
  }
}
