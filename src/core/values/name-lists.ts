/* A text that names several records, as a cell of a spreadsheet does: `Drill; Saw`, `Drill,"Saw, small"` or `["Drill"]`. */

import { notionTitles } from './notion-text.ts';

/** A name that is not in quotes may itself hold up to this many commas. */
const MOST_COMMAS = 5;
/** A name in quotes or without them, and the separator after it. */
const PART = /(?:[^\S\n]*"((?:[^"]|"")*)"[^\S\n]*|([^,;|\n]*))([,;|\n]|$)/y;
/** After a title, the id by which an export tells records of that title apart. */
const ENDS_IN_ID = /\[[\da-v]{26}\]$/;
const NUMBERS = /^\d+(,\d+)+$/;

interface Part {
  text: string;
  isQuoted: boolean;
  separator: string;
}

export function jsonList(text: string): string[] | null {
  try {
    const list: unknown = text.startsWith('[') ? JSON.parse(text) : null;
    return Array.isArray(list) ? list.map(String) : null;
  } catch {
    return null;
  }
}

function partsOf(text: string): Part[] {
  const parts: Part[] = [];
  for (PART.lastIndex = 0; parts.at(-1)?.separator !== '';) {
    const [, quoted, plain, separator] = PART.exec(text)!;
    parts.push({ text: quoted?.replaceAll('""', '"') ?? plain!, isQuoted: !plain, separator: separator! });
  }
  return parts;
}

/** The names that may start at this part: the part alone, and then with each further one that a comma or a bar joins to it. */
function runsFrom(parts: Part[], start: number): string[] {
  const runs = [parts[start]!.text];
  for (let end = start + 1; end < parts.length && runs.length <= MOST_COMMAS; end++) {
    const [before, part] = [parts[end - 1]!, parts[end]!];
    if (before.isQuoted || part.isQuoted || !',|'.includes(before.separator)) break;
    runs.push(runs.at(-1)! + before.separator + part.text);
  }
  return runs.map((run) => run.trim());
}

/** Every name about which `splitNames` may ask, so that they can be looked up beforehand. */
export function possibleNames(text: string): string[] {
  const names = jsonList(text.trim()) ?? notionTitles(text);
  if (names) return names;
  const parts = partsOf(text);
  return [text.trim(), ...parts.flatMap((_, start) => runsFrom(parts, start))].filter((name) => name !== '');
}

/**
 * The names in a text. A semicolon or a line break separates two. So does a comma or a bar, unless it stands in a name
 * that is known. A text that does not fall into known names is one name, if that is known.
 */
export function splitNames(text: string, isKnown: (name: string) => boolean = () => false): string[] {
  const listed = jsonList(text.trim()) ?? notionTitles(text);
  if (listed) return listed.filter((name) => name.trim() !== '');
  const parts = partsOf(text);
  const names: string[] = [];
  // An id would stand for all the text before it, and 1,234 is two numbers.
  const isOneName = (run: string): boolean => !ENDS_IN_ID.test(run) && !NUMBERS.test(run) && isKnown(run);
  for (let start = 0; start < parts.length;) {
    const runs = runsFrom(parts, start);
    const joined = Math.max(0, runs.findLastIndex(isOneName));
    if (runs[joined] !== '') names.push(runs[joined]!);
    start += joined + 1;
  }
  const whole = text.trim();
  return names.every(isKnown) || ENDS_IN_ID.test(whole) || !isKnown(whole) ? names : [whole];
}

/** The name in a list of one, which Airtable puts in quotes if it has a comma, and Notion follows with an address. */
export function onlyName(text: string): string | null {
  const [name, other] = text.startsWith('"') ? splitNames(text) : (notionTitles(text) ?? []);
  return other === undefined ? (name ?? null) : null;
}

/** The text that `splitNames` reads as these names, if they are known. */
export function joinNames(names: string[]): string {
  const text = names.join('; ');
  const read = splitNames(text, (name) => names.includes(name));
  const isPlain = !names.some((name) => /[;\n]/.test(name) || NUMBERS.test(name));
  return isPlain && read.length === names.length && read.every((name, index) => name === names[index])
    ? text
    : JSON.stringify(names);
}
