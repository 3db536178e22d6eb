import type { en } from './en.ts';

export const de: typeof en = {
  mentioned: (author, record, quote) => `${author ?? 'Jemand'} hat Sie bei „${record}“ erwähnt: ${quote}`,
};
