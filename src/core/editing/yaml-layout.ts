/** Where the parts of a YAML text stand, in lines and columns. */
import { isMap } from 'yaml';
import { endOfLine, insertion, lineBreakOf, startOfLine, type Splice } from './splices.ts';
import { endOf, startOf, type YamlSlot } from './yaml-nodes.ts';

export const columnOf = (source: string, at: number): number => at - startOfLine(source, at);
export const indentStep = (source: string): string => /^ +(?=\w)/m.exec(source)?.[0] ?? '  ';
export const startsLine = (source: string, at: number): boolean =>
  source.slice(startOfLine(source, at), at).trim() === '';

/** Comments that are indented further than `column` belong to what stands above them. */
function endOfComments(source: string, at: number, column: number): number {
  const end = endOfLine(source, at);
  return end + new RegExp(`^(\\r?\\n {${column + 1},}#[^\\r\\n]*)*`).exec(source.slice(end))![0].length;
}

export function linesAfter(source: string, at: number, column: number, lines: string[]): Splice {
  const text = lines.map((line) => lineBreakOf(source) + (line && ' '.repeat(column) + line)).join('');
  return insertion(endOfComments(source, at, column), text);
}

/** In a list in block style, an item starts with its dash. */
export function startOfSlot(source: string, { parent, index, item }: YamlSlot): number {
  if (parent.flow || isMap(parent)) return startOf(item);
  if (index === 0) return parent.range[0];
  const after = endOfLine(source, endOf(source, parent.items[index - 1]!));
  return after + source.slice(after).search(/(?<=\n *)-/);
}

/** In block style, a slot runs to the end of its last line, with the comments that belong to it. */
export function endOfSlot(source: string, slot: YamlSlot): number {
  const end = endOf(source, slot.item);
  return slot.parent.flow ? end : endOfComments(source, end, columnOf(source, startOfSlot(source, slot)));
}

/** Where the comment lines start that stand directly above a slot, or else the slot itself. */
export function startWithComments(source: string, slot: YamlSlot): number {
  let start = startOfSlot(source, slot);
  const comment = `${' '.repeat(columnOf(source, start))}#`;
  while (!slot.parent.flow && startsLine(source, start) && startOfLine(source, start) > 0) {
    const above = startOfLine(source, startOfLine(source, start) - 1);
    if (!source.startsWith(comment, above)) break;
    start = above + comment.length - 1;
  }
  return start;
}
