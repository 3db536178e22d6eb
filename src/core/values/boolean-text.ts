const PAIRS = [
  ['true', 'false'],
  ['yes', 'no'],
  ['y', 'n'],
  ['t', 'f'],
  ['j', 'n'],
  ['1', '0'],
  ['checked', 'unchecked'],
  ['on', 'off'],
  ['ja', 'nein'],
  ['ja', 'nee'],
  ['wahr', 'falsch'],
  ['oui', 'non'],
  ['vrai', 'faux'],
  ['sí', 'no'],
  ['si', 'no'],
  ['sì', 'no'],
  ['verdadero', 'falso'],
  ['sim', 'não'],
  ['tak', 'nie'],
  ['да', 'нет'],
  ['是', '否'],
  ['はい', 'いいえ'],
  ['✓', '✗'],
  ['✔', '✘'],
  ['☑', '☐'],
  ['✅', '❌'],
] as const;

const MEANINGS = new Map<string, boolean>([
  ['x', true],
  ...PAIRS.flatMap(([yes, no]): [string, boolean][] => [
    [yes, true],
    [no, false],
  ]),
]);

/** Words that count as booleans only if their opposite occurs too, since alone they could be a code or a name. */
const NEEDS_OPPOSITE = new Set([
  'y',
  'n',
  't',
  'f',
  'j',
  '1',
  '0',
  'on',
  'off',
  'si',
  'sim',
  'non',
  'nee',
  'tak',
  'nie',
]);

function wordOf(text: string): string {
  return text.trim().toLowerCase().normalize('NFC').replace('\ufe0f', '');
}

export function readBoolean(text: string): boolean | null {
  return MEANINGS.get(wordOf(text).replace(/(?<=^[01])[.,]0+$/, '')) ?? null;
}

/** Whether a column with just these values is one of yes and no. */
export function areBooleans(values: string[]): boolean {
  const words = new Set(values.map(wordOf));
  if (words.size === 0 || ![...words].every((word) => MEANINGS.has(word))) return false;
  const plain = [...words].some((word) => word !== 'x' && !NEEDS_OPPOSITE.has(word));
  const paired = PAIRS.some(([yes, no]) => words.has(yes) && words.has(no));
  return plain || (words.size === 2 && paired) || (words.size === 1 && words.has('x'));
}
