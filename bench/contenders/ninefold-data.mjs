// Loads the tickets into Ninefold with its own commands, once, and hands out copies.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createdAt, customerName, dataset, emailOf, managerOf, PEOPLE, roleOf, writeCsv } from '../data.mjs';
import { DEFAULT_CACHE, environmentFor, ninefold, remark, scratchCopyOf, scratchIn } from '../harness.mjs';

export const DEFINITION = readFileSync(new URL('../app.yaml', import.meta.url), 'utf8');

const base32 = (value, length) => value.toString(32).padStart(length, '0');

/** Ids of the form that Ninefold makes, rising with time. An admin's import keeps them. */
const idsOf = (kind) => (number) => base32(createdAt(number), 10) + base32(kind, 8) + base32(number, 8);
export const IDS = { user: idsOf(1), customer: idsOf(2), ticket: idsOf(3) };

/** A ticket as a row of a spreadsheet, which names its owner and customer by their keys. */
export function sheetRow({ number: _number, owner, customer, ...values }) {
  return { ...values, owner: emailOf(owner), customer: customerName(customer) };
}

async function load(folder, env, { rows, customers, ticket }) {
  const importRows = async (entity, count, rowOf) => {
    const file = join(folder, `${entity}.csv`);
    writeCsv(file, count, (number) => ({ ...rowOf(number), 'Record ID': IDS[entity](number) }));
    await ninefold(['import', folder, entity, file, '--historical'], env);
    rmSync(file);
  };
  writeFileSync(join(folder, 'app.yaml'), DEFINITION);
  await importRows('user', PEOPLE.admin, (person) => ({
    name: `User ${person}`,
    email: emailOf(person),
    roles: roleOf(person),
    manager: managerOf(person) && emailOf(managerOf(person)),
  }));
  await importRows('customer', customers, (number) => ({ name: customerName(number) }));
  await importRows('ticket', rows, (number) => ({
    ...sheetRow(ticket(number)),
    created_at: new Date(createdAt(number)).toISOString(),
  }));
  writeFileSync(join(folder, 'tokens.json'), '{}');
}

async function tokensOf(folder, env, people) {
  const file = join(folder, 'tokens.json');
  const tokens = JSON.parse(readFileSync(file, 'utf8'));
  for (const person of people)
    tokens[person] ??= await ninefold(['token', folder, '--email', emailOf(person)], env);
  writeFileSync(file, JSON.stringify(tokens));
  return tokens;
}

/**
 * A throwaway app with `rows` tickets: its `folder`, the `env` for commands on it, and `tokens` for `people`, by their
 * numbers. It is on SQLite, unless `postgres` is what `startPostgres` returned.
 */
export async function copyOfApp({
  rows,
  cache = DEFAULT_CACHE,
  postgres,
  rebuild = false,
  people = Object.values(PEOPLE),
}) {
  const prepared = join(cache, `ninefold-${postgres ? 'postgres' : 'sqlite'}-${rows}`);
  const [template, database] = [`prepared_${rows}`, `copy_${rows}`];
  const templateEnv = environmentFor(postgres?.urlOf(template));
  const isCurrent = existsSync(prepared) && readFileSync(join(prepared, 'app.yaml'), 'utf8') === DEFINITION;
  if (rebuild || !isCurrent) {
    remark(`Loading ${prepared}`);
    rmSync(prepared, { recursive: true, force: true });
    await postgres?.query(`DROP DATABASE IF EXISTS ${template}`);
    const { folder } = scratchIn(cache);
    await load(folder, templateEnv, dataset(rows));
    // Autovacuum would do this within minutes, in the middle of a measurement.
    await postgres?.query('VACUUM ANALYZE', template);
    renameSync(folder, prepared);
  }
  const tokens = await tokensOf(prepared, templateEnv, people);

  const { folder, remove } = scratchCopyOf(prepared, cache);
  await postgres?.query(`DROP DATABASE IF EXISTS ${database}`);
  await postgres?.query(`CREATE DATABASE ${database} TEMPLATE ${template} STRATEGY FILE_COPY`);
  return { folder, env: environmentFor(postgres?.urlOf(database)), tokens, remove };
}
