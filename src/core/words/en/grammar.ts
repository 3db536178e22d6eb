export { inSentence as noun } from '../../definition/names.ts';

export const figure = (number: number): string => number.toLocaleString('en');
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${figure(count)} ${count === 1 ? one : many}`;
export const inQuotes = (text: string): string => `“${text}”`;
export const allOf = (words: string[]): string => new Intl.ListFormat('en-GB').format(words);
export const anyOf = (words: string[]): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(words);
