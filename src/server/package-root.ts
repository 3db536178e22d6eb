import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The installed package's folder. This file lies two folders below it, in the source and in the built command alike. */
export const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const { version: VERSION } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as {
  version: string;
};
