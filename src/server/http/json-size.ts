const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

export interface JsonSize {
  /** Members of objects and items of lists. An empty object or list counts as having one. */
  values: number;
  depth: number;
}

/** Measures JSON without parsing it, since 10 MB of empty objects take 200 MB once they are parsed. */
export function measureJson(bytes: Uint8Array): JsonSize {
  const size = { values: 0, depth: 0 };
  let depth = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      size.values++;
      size.depth = Math.max(size.depth, ++depth);
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte === COMMA) size.values++;
  }
  return size;
}
