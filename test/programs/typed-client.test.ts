import { execFile } from 'node:child_process';
import { copyFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { EXPENSES, useApp } from '../support/app.ts';
import { scratchFolder } from '../support/databases.ts';

const MODULES = fileURLToPath(new URL('../../node_modules', import.meta.url));

const app = useApp('SQLite', EXPENSES);

it('is driven by a client that openapi-typescript generates, and that passes strict tsc', async () => {
  const folder = scratchFolder();
  const run = (...args: string[]) =>
    promisify(execFile)(process.execPath, args, { cwd: folder }).then(
      ({ stdout }) => stdout,
      ({ stdout, stderr }) => expect.fail(stdout + stderr),
    );
  symlinkSync(MODULES, join(folder, 'node_modules'));
  copyFileSync(new URL('expenses-program.ts', import.meta.url), join(folder, 'program.ts'));
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  writeFileSync(join(folder, 'openapi.json'), (await app.admin.get('/openapi.json')).text);
  await run('node_modules/.bin/openapi-typescript', 'openapi.json', '-o', 'schema.d.ts');
  await run('node_modules/.bin/tsc', '--strict', '--skipLibCheck', '--module', 'nodenext', 'program.ts');

  const [employee, manager, finance] = await Promise.all(
    ['employee', 'manager', 'finance'].map((role) => app.person([role])),
  );
  await app.admin.update('user', employee.id, { manager: manager.id });
  const tokenOf = ({ headers }) => headers.authorization.split(' ')[1];
  const given = [
    app.url,
    { employee: tokenOf(employee), manager: tokenOf(manager), finance: tokenOf(finance) },
  ];
  const printed = await run(
    '--input-type=module',
    '-e',
    "import { claimAndPay } from './program.js'; console.log(JSON.stringify(await claimAndPay(...JSON.parse(process.argv[1]))))",
    JSON.stringify(given),
  );
  expect(JSON.parse(printed)).toEqual({
    refusal: 'OVER_LIMIT',
    paid: [['Book fair', '42.50']],
    groups: [{ key: 'paid', count: 1, sum: { total: '42.50' } }],
  });
});
