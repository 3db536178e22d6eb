/** Database dumps write these, and nobody means them as text. */
const NULLS = new Set(['NULL', 'null', '(null)', '\\N']);

/** By name, since a text such as `#URGENT!` is a value. Spreadsheet programs translate the names. */
const ERRORS = new Set(
  [
    '#N/A #REF! #VALUE! #DIV/0! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR! #GETTING_DATA',
    '#FIELD! #BLOCKED! #CONNECT! #BUSY! #UNKNOWN! #EXTERNAL! #PYTHON! #TIMEOUT!',
    '#NV #WERT! #BEZUG! #ZAHL! #ÜBERLAUF! #KALK!',
    '#VALEUR! #NOM? #NOMBRE! #NUL!',
    '#N/D #¡VALOR! #¡REF! #¡DIV/0! #¿NOMBRE? #¡NUM! #¡NULO! #VALOR! #NOME? #NÚM! #NULO! #VALORE! #RIF!',
    '#N/B #WAARDE! #VERW! #DEEL/0! #NAAM? #GETAL! #LEEG!',
    '#SAKNAS! #VÄRDEFEL! #REFERENS! #DIVISION/0! #NAMN? #I/T #VÆRDI! #VERDI! #NAVN? #REFERENCE!',
    '#N/D! #ARG! #ADR! #DZIEL/0! #NAZWA? #LICZBA! #Н/Д #ЗНАЧ! #ССЫЛКА! #ДЕЛ/0! #ИМЯ? #ЧИСЛО!',
  ].flatMap((names) => names.split(' ')),
);

/** LibreOffice's numbered errors, and what a cell shows when its value does not fit. */
const OTHER_ERRORS = /^(?:Err:5\d\d|#{6,})$/;

/** Empty among numbers or dates, but possibly a value among words. */
const POSSIBLE = new Set([
  ...['na', 'n/a', 'n.a.', 'n.a', 'nan', 'nat', '<na>', 'null', 'nil', 'none', 'k.a.'],
  ...['-', '--', '---', '–', '—', '.', '..', '...', '…', '?'],
]);

const LONGEST = 7;

/** What a spreadsheet shows in place of a value that it could not work out. */
export function isErrorValue(trimmed: string): boolean {
  return (trimmed[0] === '#' || trimmed[0] === 'E') && (ERRORS.has(trimmed) || OTHER_ERRORS.test(trimmed));
}

export function isCertainMarker(trimmed: string): boolean {
  return (trimmed.length <= LONGEST && NULLS.has(trimmed)) || isErrorValue(trimmed);
}

export function isMarker(trimmed: string): boolean {
  return isCertainMarker(trimmed) || (trimmed.length <= LONGEST && POSSIBLE.has(trimmed.toLowerCase()));
}

/**
 * Markers that programs write into every column alike, so that their use in one column is evidence for the
 * others.
 */
export function isProgramMarker(trimmed: string): boolean {
  return /^(NA|N\/A|n\/a|NaN|nan|<NA>|Null)$/.test(trimmed);
}
