/** Database dumps and spreadsheet errors: nobody means these as text. */
const CERTAIN = new Set([
  ...['NULL', 'null', '(null)', '\\N'],
  ...['#N/A', '#REF!', '#VALUE!', '#DIV/0!', '#NAME?', '#NUM!', '#NULL!', '#SPILL!', '#CALC!', '#ERROR!'],
  ...['#NV', '#WERT!', '#BEZUG!', '#N/D'],
]);

/** Empty among numbers or dates, but possibly a value among words. */
const POSSIBLE = new Set([
  ...['na', 'n/a', 'n.a.', 'n.a', 'nan', 'nat', '<na>', 'null', 'nil', 'none', 'k.a.'],
  ...['-', '--', '---', '–', '—', '.', '..', '...', '…', '?'],
]);

const LONGEST = 7;

export function isCertainMarker(trimmed: string): boolean {
  return trimmed.length <= LONGEST && CERTAIN.has(trimmed);
}

export function isMarker(trimmed: string): boolean {
  return trimmed.length <= LONGEST && (CERTAIN.has(trimmed) || POSSIBLE.has(trimmed.toLowerCase()));
}

/** Markers that programs write into every column alike, so that one column's use of them speaks for the others. */
export function isProgramMarker(trimmed: string): boolean {
  return /^(NA|N\/A|n\/a|NaN|nan|<NA>|Null)$/.test(trimmed);
}
