// Lets `npm test` and `npm run demo` start from a fresh clone, without reinstalling on every run.
import { execSync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isCurrent = changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json');
const hasDriver = () =>
  spawnSync(process.execPath, ['-e', "require('better-sqlite3')(':memory:')"]).status === 0;

if (!isCurrent || !hasDriver()) {
  console.error(
    'Installing packages. Where the SQLite driver has to be compiled, this takes about two minutes.',
  );
  // With its scripts, `npm ci` would build as well.
  execSync('npm ci --include=dev --ignore-scripts && npm rebuild better-sqlite3', { stdio: 'inherit' });
}
