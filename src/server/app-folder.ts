import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadDefinition, type LoadedDefinition } from '../core/definition/load-definition.ts';
import type { App } from '../core/definition/model.ts';
import { formatProblem, type DefinitionProblem } from '../core/definition/problems.ts';
import { aboutLimit, type Limits } from '../core/limits.ts';
import { Refusal } from '../core/protocol/problems.ts';

export const definitionFile = (folder: string): string => join(folder, 'app.yaml');
export const sqliteFile = (folder: string): string => join(folder, 'data', 'app.sqlite');

export const filesFolder = (folder: string): string => join(folder, 'data', 'files');

export const backupsFolder = (folder: string): string => join(folder, 'data', 'backups');

export function hasDefinition(folder: string): boolean {
  return existsSync(definitionFile(folder));
}

function unusable(code: string, message: string): LoadedDefinition {
  return { app: null, problems: [{ severity: 'error', code, message, line: 1, column: 1 }] };
}

export function readDefinition(folder: string, limits: Limits): LoadedDefinition {
  const file = definitionFile(folder);
  if (!hasDefinition(folder)) {
    return unusable(
      'NO_FILE',
      'There is no such file. Name the folder that holds app.yaml, or start one with "ninefold init".',
    );
  }
  if (statSync(file).size > limits.definitionBytes) {
    return unusable('LIMIT', `The file has too many bytes. ${aboutLimit(limits, 'definitionBytes')}`);
  }
  const bytes = readFileSync(file);
  let source: string;
  try {
    source = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return unusable('ENCODING', 'The file is not in UTF-8. Save it again with that encoding.');
  }
  return loadDefinition(source, limits);
}

export function describeProblems(folder: string, problems: DefinitionProblem[]): string {
  return problems.map((problem) => formatProblem(definitionFile(folder), problem)).join('\n');
}

/** Loads the folder's definition, or throws a refusal that lists its faults. */
export function requireDefinition(folder: string, limits: Limits): App {
  const { app, problems } = readDefinition(folder, limits);
  if (!app) throw new Refusal('INVALID', describeProblems(folder, problems));
  return app;
}

/**
 * Replaces app.yaml. If the file held anything but the `expected` text or the new one, it is copied first,
 * and the copy's path is returned.
 */
export function writeDefinition(folder: string, source: string, expected: string | undefined): string | null {
  const file = definitionFile(folder);
  const present = hasDefinition(folder) ? readFileSync(file, 'utf8').replace(/^\uFEFF/, '') : source;
  const copy =
    present === source || present === expected ? null : join(backupsFolder(folder), `app-${Date.now()}.yaml`);
  mkdirSync(copy ? backupsFolder(folder) : folder, { recursive: true });
  if (copy) copyFileSync(file, copy);
  writeFileSync(file, source, { flush: true });
  return copy;
}
