import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../../core/protocol/problems.ts';
import { suggest } from '../../../core/suggest.ts';
import { PACKAGE_ROOT } from '../../package-root.ts';
import { definitionFile, hasDefinition, requireDefinition } from '../../app-folder.ts';
import { Instance } from '../../instance.ts';
import type { Settings } from '../../settings.ts';
import { ScenarioRunner, readScenarioFile } from '../scenarios/service.ts';

const EXAMPLES = join(PACKAGE_ROOT, 'examples');

export function exampleNames(): string[] {
  return readdirSync(EXAMPLES).sort();
}

export function exampleFolder(name: string): string {
  if (exampleNames().includes(name)) return join(EXAMPLES, name);
  throw new Refusal('NOT_FOUND', `There is no example "${name}". ${suggest(name, exampleNames())}`);
}

export function requireNoApp(folder: string): void {
  if (hasDefinition(folder))
    throw new Refusal('IN_USE', `${definitionFile(folder)} exists already. Name a new folder.`);
}

/** Writes a new app's definition, which may quote its records and so is private, and keeps its data out of git. */
export function writeNewApp(folder: string, source: string): void {
  mkdirSync(join(folder, 'data'), { recursive: true, mode: 0o700 });
  writeFileSync(join(folder, 'data', '.gitignore'), '*\n');
  writeFileSync(definitionFile(folder), source, { flag: 'wx', mode: 0o600 });
}

/** Copies an example with its scenarios and sample data. The sample's people have no passwords. */
export async function createFromExample(folder: string, name: string, settings: Settings): Promise<Instance> {
  const example = exampleFolder(name);
  requireNoApp(folder);
  const app = requireDefinition(example, settings.limits);
  mkdirSync(folder, { recursive: true });
  const instance = await Instance.open(folder, settings);
  try {
    const records = await instance.definitions.begin(app);
    writeNewApp(folder, app.source);
    cpSync(join(example, 'tests'), join(folder, 'tests'), { recursive: true, force: false });
    const path = join(example, 'sample.yaml');
    const { people, setup } = readScenarioFile(path, readFileSync(path, 'utf8'));
    await new ScenarioRunner(instance, records, new Date(), { quiet: true }).play(people, setup);
    return instance;
  } catch (error) {
    await instance.close();
    throw error;
  }
}
