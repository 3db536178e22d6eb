import type { Cursor } from './cursor.ts';
import { readColor } from './load-input.ts';
import type { Loader } from './loader.ts';
import type { Entity } from './model.ts';
import { COLOR_RULE } from './screen-shapes.ts';
import type { ColorRule } from './screens.ts';

/** Each has a shape of its own, for those who cannot tell the colours apart. */
export const MOST_COLORS = 8;

export function loadColors(loader: Loader, section: Cursor | undefined, entity: Entity): ColorRule[] {
  const cursors = section?.items() ?? [];
  if (cursors.length > MOST_COLORS)
    section?.reportKey('LIMIT', `A screen has at most ${MOST_COLORS} colours.`, 'Join conditions with ||.');
  return cursors.flatMap((cursor) => {
    const keys = cursor.keys(COLOR_RULE);
    const when = loader.displayCondition(keys.when, entity);
    const [color, label] = [readColor(keys.color), keys.label?.text()?.trim()];
    if (label === '') keys.label?.report('BAD_VALUE', 'A colour needs a label that says what it means.');
    const cells = (keys.cells?.items() ?? []).map((item) => loader.fieldPath(item, entity) ?? []);
    return when && color && label ? [{ when, color, label, cells: cells.length > 0 ? cells : null }] : [];
  });
}
