/** Whether the text could be a record's id at all. Ids are opaque to callers, so this is deliberately loose. */
export function looksLikeId(input: unknown): input is string {
  return typeof input === 'string' && /^[\w-]{1,64}$/.test(input);
}

/** The most records that one value of a `multiple` ref lists. */
export const MOST_LINKS = 1000;

/** The ids in the value of a ref or a file field, whether it holds one or several. */
export const idsIn = (value: unknown): string[] => [value].flat().filter((id) => typeof id === 'string');
