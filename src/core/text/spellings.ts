/** A table of text replacements. PostgreSQL is given the same pattern and table, and so gives the same results. */
export class Spellings {
  /** A regular expression that finds the pieces, the longest first. Null where there are none. */
  readonly pattern: string | null;
  private readonly finder: RegExp | null;

  /** No piece may hold a character that has a meaning in a regular expression. */
  constructor(readonly table: Readonly<Record<string, string>>) {
    const pieces = Object.keys(table).sort((a, b) => b.length - a.length);
    const singles = pieces.filter((piece) => piece.length === 1).join('');
    const longer = pieces.filter((piece) => piece.length > 1);
    this.pattern = [...longer, ...(singles ? [`[${singles}]`] : [])].join('|') || null;
    this.finder = this.pattern === null ? null : new RegExp(this.pattern, 'gu');
  }

  applyTo(text: string): string {
    return this.finder ? text.replace(this.finder, (piece) => this.table[piece]!) : text;
  }
}

export const NO_SPELLINGS = new Spellings({});
