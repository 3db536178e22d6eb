// Serves a throwaway copy of the benchmark's app, to look at or to profile.
import { Command } from 'commander';
import { copyOfApp } from './contenders/ninefold-data.mjs';
import { emailOf, PEOPLE } from './data.mjs';
import { DEFAULT_CACHE, serve } from './harness.mjs';
import { startPostgres } from './postgres.mjs';

const options = new Command('node bench/serve.mjs')
  .option('--rows <number>', 'how many tickets', Number, 1_000_000)
  .option('--cache <folder>', 'where prepared data is kept', DEFAULT_CACHE)
  .option('--rebuild', 'load the data anew')
  .option('--postgres', 'serve from PostgreSQL')
  .parse()
  .opts();

const postgres = options.postgres && (await startPostgres(options.cache));
const { folder, env, tokens } = await copyOfApp({ ...options, postgres });
const { url, pid } = await serve(folder, env);
console.log(`${url} (process ${pid}) serves ${folder} ${env.NINEFOLD_DATABASE_URL}`);
for (const [name, person] of Object.entries(PEOPLE)) console.log(name, emailOf(person), tokens[person]);
