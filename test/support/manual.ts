import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

export const filesIn = (folder: string, name: RegExp) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => name.test(path))
    .map((path) => `${folder}/${path}`);

export const PAGES = ['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', ...filesIn('docs', /\.md$/)];

export const proseOf = (page: string) => read(page).replace(/^ *```[^]*?^ *```/gm, '');

export const yamlBlocksOf = (page: string) =>
  [...read(page).matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text!);

export const codeIn = (text: string) => [...text.matchAll(/`([^`]+)`/g)].map(([, code]) => code!);

/** The text from each heading to the next, by the anchor that GitHub gives the heading. */
export function sectionsOf(page: string) {
  const sections = new Map<string, string>();
  for (const section of proseOf(page).split(/^#+ /m).slice(1)) {
    const heading = section.split('\n', 1)[0]!.toLowerCase();
    const anchor = heading.replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-');
    if (!sections.has(anchor)) sections.set(anchor, section);
  }
  return sections;
}

/** The rows, as lists of cells, of the tables whose first column has this heading. */
export function rowsUnder(heading: string, text: string) {
  return (text.match(/(?:^\|.*\n?)+/gm) ?? []).flatMap((table) => {
    const [head, , ...rows] = table
      .trim()
      .split('\n')
      .map((row) => row.split(/\s*(?<!\\)\|\s*/).slice(1, -1));
    return head![0] === heading ? rows : [];
  });
}

/** What those tables list as code in their first column. */
export const listedUnder = (heading: string, text: string) =>
  rowsUnder(heading, text).flatMap(([first]) => codeIn(first!));
