export interface DefinitionProblem {
  severity: 'error' | 'warning';
  code: string;
  /** What is wrong, followed by the hint. */
  message: string;
  line: number;
  column: number;
}

/** Collects the faults of one file, each once, at the line and column of its offset. */
export class Problems {
  private readonly found = new Map<string, DefinitionProblem>();

  /** The text that offsets refer to. Repairing a line changes it, but keeps the line numbers. */
  constructor(public text: string) {}

  report(offset: number, code: string, message: string, hint?: string): void {
    const before = this.text.slice(0, offset).split('\n');
    const problem: DefinitionProblem = {
      severity: 'error',
      code,
      message: hint ? `${message} ${hint}` : message,
      line: before.length,
      column: (before.at(-1)?.length ?? 0) + 1,
    };
    this.found.set(JSON.stringify(problem), problem);
    if (this.found.size >= MAX_PROBLEMS) throw new TooManyProblems();
  }

  lineAt(offset: number): number {
    let line = 1;
    for (let at = this.text.indexOf('\n'); at >= 0 && at < offset; at = this.text.indexOf('\n', at + 1))
      line++;
    return line;
  }

  get count(): number {
    return this.found.size;
  }

  list(): DefinitionProblem[] {
    return [...this.found.values()].sort((a, b) => a.line - b.line || a.column - b.column);
  }
}

const MAX_PROBLEMS = 500;

/** Ends the reading of a file that is plainly not a definition. */
export class TooManyProblems extends Error {}

export function formatProblem(file: string, problem: DefinitionProblem): string {
  return `${file}:${problem.line}:${problem.column}: ${problem.severity}: ${problem.message} [${problem.code}]`;
}
