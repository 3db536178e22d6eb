import QuickLRU from 'quick-lru';
import { perObject } from '../../../core/per-object.ts';
import type { Sql } from '../sql.ts';

const REMEMBERED = 500;
const USES_BEFORE_NAMING = 3;
const MOST_PER_CONNECTION = 300;

interface Statement {
  text: string;
  uses: number;
  name?: string;
}

export function numbered(text: string): string {
  let position = 0;
  return text.replaceAll('?', () => `$${++position}`);
}

/** Names statements that are used often, so that each connection parses and plans them only once. */
export class Statements {
  private readonly known = new QuickLRU<string, Statement>({ maxSize: REMEMBERED });
  private readonly heldBy = perObject<object, Set<string>>(() => new Set());
  private named = 0;

  use({ text, parameters }: Sql, connection: object): Pick<Statement, 'text' | 'name'> {
    // Such a text may hold several statements, and needs no plan.
    if (parameters.length === 0 && !text.startsWith('SELECT')) return { text };
    let statement = this.known.get(text);
    if (!statement) this.known.set(text, (statement = { text: numbered(text), uses: 0 }));
    if (++statement.uses === USES_BEFORE_NAMING) statement.name = `s${++this.named}`;
    if (statement.name) this.heldBy(connection).add(statement.name);
    return statement;
  }

  /** Whether the connection has so many prepared statements that it should be replaced. */
  isFull(connection: object): boolean {
    return this.heldBy(connection).size > MOST_PER_CONNECTION;
  }

  /** Call this when tables change, since a prepared statement keeps the column types that it was planned with. */
  forget(): void {
    this.known.clear();
  }
}
