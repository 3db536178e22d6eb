// Serves a throwaway copy of the benchmark's app, to look at or to profile.
import { copyOfApp } from './contenders/ninefold-data.mjs';
import { emailOf, PEOPLE } from './data.mjs';
import { serve } from './harness.mjs';
import { commandOnTickets } from './options.mjs';
import { startPostgres } from './postgres.mjs';

const options = commandOnTickets('node bench/serve.mjs')
  .option('--postgres', 'serve from PostgreSQL')
  .parse()
  .opts();

const postgres = options.postgres && (await startPostgres(options.cache));
const { folder, env, tokens } = await copyOfApp({ ...options, postgres });
const { url, pid } = await serve(folder, env);
console.log(`${url} (process ${pid}) serves ${folder} ${env.NINEFOLD_DATABASE_URL}`);
for (const [name, person] of Object.entries(PEOPLE)) console.log(name, emailOf(person), tokens[person]);
