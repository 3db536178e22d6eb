import { textOf, type SheetRow } from '../read/source.ts';
import { isCertainMarker } from '../values/null-markers.ts';
import { isRuleText } from '../read/rule-text.ts';

/** In a cell that is marked as text, a shorter run of strokes is a value. */
const SHORTEST_MARKED_RULE = 3;

/** For a row that is not blank and yet holds no value: whether it draws a line, or has only errors and nulls. */
export function valuelessKind({ cells }: SheetRow): 'rule' | 'empty' | null {
  let kind: 'rule' | 'empty' | null = null;
  for (const cell of cells) {
    const [text, isPlain] = [textOf(cell).trim(), typeof cell === 'string'];
    if (text === '') continue;
    if (isRuleText(text) && (isPlain || text.length >= SHORTEST_MARKED_RULE)) kind = 'rule';
    else if (isPlain && isCertainMarker(text)) kind ??= 'empty';
    else return null;
  }
  return kind;
}
