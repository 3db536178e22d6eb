const PLAIN = /^[-.]?\p{L}[^,[\]{}#:"\p{C}\p{Zl}\p{Zp}]*(?<!\s)$/u;
const NUMERAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const SIZE = /^\d+(\.\d+)? [KMG]B$/;
const KEYWORD = /^(true|false|null|\.inf|\.nan)$/i;

/** A line that would be longer than this is written in block style. */
export const LINE_WIDTH = 120;

/** Digits that are text. Only a constant tells them from a number, by their quotes. */
export class QuotedDigits {
  constructor(readonly text: string) {}
}

/** What an edit writes. A number may be given as its digits, and a key whose value is undefined is left out. */
export type YamlValue = string | number | boolean | null | QuotedDigits | YamlValue[] | YamlMap;
export interface YamlMap {
  [key: string]: YamlValue | undefined;
}

export const asText = (text: string): YamlValue => (NUMERAL.test(text) ? new QuotedDigits(text) : text);

export const isYamlMap = (value: YamlValue | undefined): value is YamlMap =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof QuotedDigits);

export const givenEntries = (entries: YamlMap): [string, YamlValue][] =>
  Object.entries(entries).filter((entry): entry is [string, YamlValue] => entry[1] !== undefined);

/** JSON's quoting is YAML's too, but for a few characters that YAML takes for line breaks or does not allow. */
const quoted = (text: string): string =>
  JSON.stringify(text).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** The value on one line, in a spelling that means the same in block and in flow style. */
export function inline(value: YamlValue): string {
  if (value instanceof QuotedDigits) return quoted(value.text);
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (isYamlMap(value)) {
    const entries = givenEntries(value).map(([key, item]) => inlineEntry(key, item));
    return entries.length === 0 ? '{}' : `{ ${entries.join(', ')} }`;
  }
  if (typeof value !== 'string') return String(value);
  return NUMERAL.test(value) || SIZE.test(value) || (PLAIN.test(value) && !KEYWORD.test(value))
    ? value
    : quoted(value);
}

const inlineEntry = (key: string, value: YamlValue): string => `${inline(key)}: ${inline(value)}`;

/** A list of single values stays on its line, however long. */
export const canBeBlock = (value: YamlValue): value is YamlMap | YamlValue[] =>
  Array.isArray(value) ? value.some(isYamlMap) : isYamlMap(value) && givenEntries(value).length > 0;

/** A map or list as lines: so many levels of it in block style, and what lies deeper on one line if it has room. */
export function block(value: YamlMap | YamlValue[], levels: number, step: string, room: number): string[] {
  const opens = (item: YamlValue, line: string): item is YamlMap | YamlValue[] =>
    canBeBlock(item) && (levels > 1 || line.length > room);
  if (Array.isArray(value))
    return value.flatMap((item) =>
      (opens(item, `- ${inline(item)}`) ? block(item, levels - 1, step, room - 2) : [inline(item)]).map(
        (line, index) => (index === 0 ? '- ' : '  ') + line,
      ),
    );
  return givenEntries(value).flatMap(([key, item]) =>
    opens(item, inlineEntry(key, item))
      ? [`${inline(key)}:`, ...block(item, levels - 1, step, room - step.length).map((line) => step + line)]
      : inlineEntry(key, item),
  );
}
