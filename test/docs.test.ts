import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { definitionJsonSchema } from '../src/core/definition/shapes.ts';
import { DEFAULT_LIMITS, limitSetting, type Limits } from '../src/core/limits.ts';
import { REFUSAL_STATUS, VIOLATION_CODES } from '../src/core/protocol/problems.ts';
import { ninefold } from './support/command.ts';
import { scratchFolder } from './support/databases.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const MANUAL = PAGES.map(read).join('\n');
const missing = (names: Iterable<string>) =>
  [...new Set(names)].filter((name) => !new RegExp(`[\`\\s]${name}[\`:\\s=]`).test(MANUAL));

function keysIn(schema: unknown): string[] {
  if (typeof schema !== 'object' || schema === null) return [];
  return [
    ...Object.keys((schema as { properties?: object }).properties ?? {}),
    ...Object.values(schema).flatMap(keysIn),
  ];
}

it('names every key of the format', () => {
  expect(missing(keysIn(definitionJsonSchema()))).toEqual([]);
});

it('names every setting, limit and error', () => {
  const sources = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.ts'),
  );
  const settings = sources.flatMap((path) => read(`src/${path}`).match(/NINEFOLD_\w*[A-Z]\b/g) ?? []);
  const limits = Object.keys(DEFAULT_LIMITS).map((limit) => limitSetting(limit as keyof Limits));
  expect(missing([...settings, ...limits, ...Object.keys(REFUSAL_STATUS), ...VIOLATION_CODES])).toEqual([]);
});

it('names every command', async () => {
  const commands = (await ninefold(['--help'])).stdout
    .split('Commands:')[1]!
    .match(/(?<=^ {2})(?!help)\w+/gm)!;
  expect(commands.filter((command) => !read('docs/reference/commands.md').includes(`\`${command} `))).toEqual(
    [],
  );
});

it.each(PAGES)('%s points only at files that exist', (page) => {
  const links = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, path]) =>
    join(dirname(page), path!),
  );
  const sources = read(page).match(/(?<=`)src\/[\w./-]+(?=`)/g) ?? [];
  expect([...links, ...sources].filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

it('has a tutorial whose every step only adds, and whose test passes', async () => {
  const blocks = [...read('docs/reference/tutorial.md').matchAll(/```yaml\n(.*?)```/gs)].map(
    ([, text]) => text!,
  );
  const folder = scratchFolder();
  mkdirSync(join(folder, 'tests'));
  writeFileSync(join(folder, 'tests/booking.yaml'), blocks.pop()!);
  for (const step of blocks.keys()) {
    writeFileSync(join(folder, 'app.yaml'), blocks.slice(0, step + 1).join('\n'));
    const { status, stdout, stderr } = await ninefold(['apply', folder, '--json']);
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout).changes.filter(({ kind }: { kind: string }) => kind !== 'addition')).toEqual(
      [],
    );
  }
  expect((await ninefold(['test', folder])).stdout).toContain('1 passed, 0 failed');
});
