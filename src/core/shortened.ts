/**
 * The text, or its first characters and an ellipsis. The result is a copy, since a slice keeps the whole text
 * in memory.
 */
export function shortened(text: string, most: number): string {
  if (text.length <= most) return text;
  return [...text.slice(0, most * 2)]
    .slice(0, most - 1)
    .concat('…')
    .join('');
}
