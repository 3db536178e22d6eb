import { allScreens } from '../../../core/access/screen-views.ts';
import type { App, Entity } from '../../../core/definition/model.ts';
import { figuresOf, isListing, type FigureTile } from '../../../core/definition/screens.ts';
import { equal, literal } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { fieldFor, TEXT } from '../../../core/expression/types.ts';
import { fromJson } from '../../../core/expression/values.ts';
import { parseFieldValue } from '../../../core/fields/field-types.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';

const SELECTION = /^([^=]*)(?:=(.*))?$/s;
const NUMBER = /^-?\d{1,18}(\.\d{1,30})?$/;

/** The value of `screen=` for the records behind one group of a tile. */
export function selectionOfGroup(tile: FigureTile, key: FieldValue): string {
  return `${tile.name}=${String(key ?? '')}`;
}

function keyLiteral({ type }: Expression, text: string): Expression | null {
  if (text === '') return literal(null, type);
  if (type.kind === 'number') return NUMBER.test(text) ? literal(fromJson(text, type), type) : null;
  if (type.kind === 'boolean')
    return ['true', 'false'].includes(text) ? literal(text === 'true', type) : null;
  const parsed = parseFieldValue(fieldFor(type.kind === 'text' ? TEXT : type), text);
  return parsed.ok ? literal(fromJson(parsed.value, type), type) : null;
}

/** What `screen=` selects: a screen's records, a tile's, or those of one of its groups. Null where there is no such. */
export function selectionConditions(app: App, entity: Entity, selection: string): Expression[] | null {
  const [, name, key] = SELECTION.exec(selection)!;
  const found = [...allScreens(app).filter(isListing), ...figuresOf(app)].find(
    (candidate) => candidate.name === name && candidate.entity === entity,
  );
  const where = found?.where ? [found.where] : [];
  if (!found || key === undefined) return found ? where : null;
  const group = found.type === 'figure' ? found.group : null;
  const value = group && keyLiteral(group, key);
  return value && [...where, equal(group, value, true)];
}
