export const en = {
  mentioned: (author: string | null, record: string, quote: string): string =>
    `${author ?? 'Someone'} mentioned you on ${record}: ${quote}`,
};
