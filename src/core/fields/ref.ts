/** Whether the text could be a record's id at all. Ids are opaque to callers, so this is deliberately loose. */
export function looksLikeId(input: unknown): input is string {
  return typeof input === 'string' && /^[\w-]{1,64}$/.test(input);
}
