export const figure = (number: number): string => number.toLocaleString('de');
export const counted = (count: number, one: string, many: string): string =>
  `${figure(count)} ${count === 1 ? one : many}`;
export const inQuotes = (text: string): string => `„${text}“`;
export const allOf = (words: string[]): string => new Intl.ListFormat('de').format(words);
export const anyOf = (words: string[]): string =>
  new Intl.ListFormat('de', { type: 'disjunction' }).format(words);

const DATIVES: [string, string][] = [
  ['die handelnde', 'der handelnden'],
  ['die angemeldete', 'der angemeldeten'],
  ['dieser ', 'diesem '],
  ['der andere', 'dem anderen'],
  ['der frühere', 'dem früheren'],
  ['der jeweilige', 'dem jeweiligen'],
  ['der neue', 'dem neuen'],
  ['alle anderen', 'allen anderen'],
  ['alle ', 'allen '],
];

/** Only the product's own phrases have an article. The gender of an app's label is not known. */
export function dative(phrase: string): string {
  const [start = '', declined = ''] = DATIVES.find(([start]) => phrase.startsWith(start)) ?? [];
  return declined + phrase.slice(start.length);
}
