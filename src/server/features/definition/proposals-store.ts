import type { ChangeProposal, ProposedText } from '../../../core/protocol/proposals.ts';
import type { Connection } from '../../db/database.ts';
import { sql } from '../../db/sql.ts';

const COLUMNS = sql`id, author, proposed_at, summary, _proposals.revision`;

const proposalOf = ([id, author, proposed_at, summary, revision]: unknown[]): ChangeProposal =>
  ({ id, author, proposed_at, summary, revision: Number(revision) }) as ChangeProposal;

/** Oldest first. */
export async function listProposals(connection: Connection): Promise<ChangeProposal[]> {
  return (await connection.all(sql`SELECT ${COLUMNS} FROM _proposals ORDER BY id`)).map(proposalOf);
}

export async function findProposal(connection: Connection, id: string): Promise<ProposedText | undefined> {
  const [row] = await connection.all(sql`
    SELECT ${COLUMNS}, _proposals.source, _definitions.source FROM _proposals
    JOIN _definitions ON _definitions.revision = _proposals.revision WHERE id = ${id}`);
  return row && { ...proposalOf(row), source: row[5] as string, base: row[6] as string };
}

export async function proposalWithText(
  connection: Connection,
  revision: number,
  source: string,
): Promise<ChangeProposal | undefined> {
  const [row] = await connection.all(
    sql`SELECT ${COLUMNS} FROM _proposals WHERE revision = ${BigInt(revision)} AND source = ${source}`,
  );
  return row && proposalOf(row);
}

export function storeProposal(
  connection: Connection,
  proposal: ChangeProposal,
  source: string,
): Promise<void> {
  const { id, author, proposed_at, summary, revision } = proposal;
  return connection.run(sql`
    INSERT INTO _proposals (id, author, proposed_at, summary, revision, source)
    VALUES (${id}, ${author}, ${proposed_at}, ${summary}, ${BigInt(revision)}, ${source})`);
}

export function deleteProposal(connection: Connection, id: string): Promise<void> {
  return connection.run(sql`DELETE FROM _proposals WHERE id = ${id}`);
}
