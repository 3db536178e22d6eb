export const PAGE_SIZE = 100;

/** The most rows that one copy, paste, fill or selection takes in. Import and export serve for more. */
export const MOST_ROWS = 5000;

export function inChunks<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}
