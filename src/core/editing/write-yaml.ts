/** What an edit adds. A key whose value is undefined is left out. */
export type Value = string | number | boolean | null | Value[] | Entries;
export interface Entries {
  [key: string]: Value | undefined;
}

const PLAIN = /^\p{L}[^,[\]{}#:"\p{C}\p{Zl}\p{Zp}]*(?<!\s)$/u;
const KEYWORD = /^(true|false|null)$/i;

export const isEntries = (value: Value | undefined): value is Entries =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const given = (entries: Entries): [string, Value][] =>
  Object.entries(entries).filter((entry): entry is [string, Value] => entry[1] !== undefined);

/** The value on one line, in a spelling that means the same in block and in flow style. */
export function inline(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (isEntries(value)) {
    const entries = given(value).map(([key, item]) => inlineEntry(key, item));
    return entries.length === 0 ? '{}' : `{ ${entries.join(', ')} }`;
  }
  return typeof value === 'string' && PLAIN.test(value) && !KEYWORD.test(value)
    ? value
    : JSON.stringify(value);
}

export const inlineEntry = (key: string, value: Value): string => `${inline(key)}: ${inline(value)}`;

/** A map or list as lines: so many levels of it in block style, and what lies deeper on one line. */
export function block(value: Entries | Value[], levels: number, step: string): string[] {
  const opens = (item: Value): item is Entries | Value[] =>
    levels > 1 && (Array.isArray(item) ? item.some(isEntries) : isEntries(item) && given(item).length > 0);
  if (Array.isArray(value))
    return value.flatMap((item) =>
      (opens(item) ? block(item, levels - 1, step) : [inline(item)]).map(
        (line, index) => (index === 0 ? '- ' : '  ') + line,
      ),
    );
  return given(value).flatMap(([key, item]) =>
    opens(item)
      ? [`${inline(key)}:`, ...block(item, levels - 1, step).map((line) => step + line)]
      : inlineEntry(key, item),
  );
}
