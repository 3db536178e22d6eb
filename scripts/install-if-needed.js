// Lets `npm test` and `npm run demo` start from a fresh clone, without reinstalling on every run.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const STAMP = 'node_modules/.installed';
const wanted = `${process.versions.modules} ${createHash('sha256').update(readFileSync('package-lock.json')).digest('hex')}`;

if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== wanted) {
  console.error(
    'Installing packages. Where the SQLite driver has to be compiled, this takes about two minutes.',
  );
  execSync('npm ci --include=dev', { stdio: 'inherit' });
  writeFileSync(STAMP, wanted);
}
