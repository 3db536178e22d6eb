import { isMap, isNode, isPair, isSeq, visit, type YAMLMap } from 'yaml';
import { endOfLine, startOfLine } from './splices.ts';
import { parse, textOf } from './yaml-nodes.ts';

/** Where in a definition someone is typing. */
export interface CaretContext {
  /** The keys above it, with null for an item of a list. */
  path: (string | null)[];
  /** The maps around it, outermost first. */
  maps: YAMLMap[];
  isKey: boolean;
  /** What the value holds before the word. */
  before: string;
}

const MARK = 'zq_caret_qz';

export const textAt = (map: YAMLMap | undefined, key: string): string | undefined =>
  textOf(map?.get(key, true));

function placeOfMark(text: string): CaretContext | undefined {
  let place: CaretContext | undefined;
  visit(parse(text), {
    Scalar(key, node, ancestors) {
      const value = textOf(node) ?? '';
      if (!value.includes(MARK)) return undefined;
      const isKey = key === 'key';
      const above = isKey ? ancestors.slice(0, -1) : ancestors;
      place = {
        path: above.flatMap((one) => (isPair(one) ? [textOf(one.key) ?? ''] : isSeq(one) ? [null] : [])),
        maps: above.filter((one): one is YAMLMap => isNode(one) && isMap(one)),
        isKey,
        before: value.slice(0, value.indexOf(MARK)),
      };
      return visit.BREAK;
    },
  });
  return place;
}

/**
 * The possible contexts of the word from `start` to `end`. A word alone on its line may be a key whose colon
 * is not typed yet.
 */
export function caretContextsAt(source: string, start: number, end: number): CaretContext[] {
  const [head, tail] = [source.slice(0, start), source.slice(end)];
  const isAlone =
    /^ *(- +)*$/.test(source.slice(startOfLine(source, start), start)) &&
    source.slice(end, endOfLine(source, end)).trim() === '';
  const asKey = isAlone ? placeOfMark(`${head}${MARK}: ${tail}`) : undefined;
  const asWritten = placeOfMark(head + MARK + tail);
  // A continuation line of a long value is not a key, even if the parser takes it for one.
  return [asWritten?.before || !asKey?.isKey ? undefined : asKey, asWritten].filter(
    (place) => place !== undefined,
  );
}
