import { resourceConditions, resourceSelection } from '../../../core/access/resources.ts';
import { allScreens } from '../../../core/access/screen-views.ts';
import { loadUnsavedFigure, loadUnsavedSummary } from '../../../core/definition/load-tiles.ts';
import type { Entity } from '../../../core/definition/model.ts';
import {
  isCalendar,
  isListing,
  summariesOf,
  type FigureTile,
  type Summary,
} from '../../../core/definition/screens.ts';
import { equal, literal } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { fieldFor, TEXT } from '../../../core/expression/types.ts';
import { fromJson } from '../../../core/expression/values.ts';
import { parseFieldValue } from '../../../core/fields/field-types.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import type { Caller } from '../actor.ts';

const SELECTION = /^([^=]*)(?:=(.*))?$/s;
const UNSAVED_SELECTION = /^(\{.*\})(?:=(.*))?$/s;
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

/** The condition that a record is in the group with this key. Null where no group could have it. */
export function inGroup(group: Expression, key: string): Expression | null {
  const value = keyLiteral(group, key);
  return value && equal(group, value, true);
}

/** In place of a tile's name, an admin may give its keys as a JSON object, to try it before it is saved. */
export function unsavedFigure({ app, limits, access }: Caller, name: string): FigureTile | null {
  return access.isAdmin && name.startsWith('{') ? loadUnsavedFigure(app, limits, name) : null;
}

/** The pivot or the tile of this name. An admin may give its keys here too. */
export function summaryNamed({ app, limits, access }: Caller, entity: Entity, name: string): Summary | null {
  const summary =
    access.isAdmin && name.startsWith('{')
      ? loadUnsavedSummary(app, limits, name)
      : summariesOf(app).find((candidate) => candidate.name === name);
  return summary?.entity === entity ? summary : null;
}

/** What `screen=` selects: a screen's records or its resources, a tile's records, or those of one of its groups. Null where there is no such. */
export function selectionConditions(caller: Caller, entity: Entity, selection: string): Expression[] | null {
  const { app } = caller;
  const split = app.screens.filter(isCalendar).find((screen) => resourceSelection(screen) === selection);
  if (split?.by?.target === entity) return resourceConditions(split, caller.access);
  // The keys of an unsaved tile end at their last brace, and may hold `=` themselves.
  const [, name, key] = UNSAVED_SELECTION.exec(selection) ?? SELECTION.exec(selection)!;
  const summary = summaryNamed(caller, entity, name!);
  const found =
    summary ??
    allScreens(app)
      .filter(isListing)
      .find((candidate) => candidate.name === name && candidate.entity === entity);
  const where = found?.where ? [found.where] : [];
  if (!found || key === undefined) return found ? where : null;
  const test = summary?.rows[0] && inGroup(summary.rows[0], key);
  return test ? [...where, test] : null;
}
