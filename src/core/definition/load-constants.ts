import { literal, textLiteral } from '../expression/build.ts';
import { listOf, numberLiteral } from '../expression/check.ts';
import type { Expression } from '../expression/expression.ts';
import { BOOLEAN } from '../expression/types.ts';
import type { Cursor } from './cursor.ts';
import { isWellNamed, type Loader } from './loader.ts';
import { CONSTANT, ERROR } from './shapes.ts';

function loadValue(loader: Loader, cursor: Cursor): Expression | undefined {
  const { scalar } = cursor;
  if (typeof scalar === 'boolean') return literal(scalar, BOOLEAN);
  if (scalar === null) return cursor.report('BAD_VALUE', 'A constant needs a value.');
  return loader.checked(cursor, (text) =>
    typeof scalar === 'number' ? numberLiteral(text, { start: 0 }) : textLiteral(text),
  );
}

function loadList(loader: Loader, cursor: Cursor): Expression | undefined {
  const items = cursor.items().flatMap((item) => loadValue(loader, item) ?? []);
  if (items.every((item) => item.type.kind === items[0]?.type.kind)) return listOf(items, { start: 0 });
  return cursor.report(
    'TYPE_MISMATCH',
    'The values of a list are all of one type.',
    'Put numbers in quotes to make them text.',
  );
}

export function loadConstants(loader: Loader, section: Cursor | undefined): void {
  for (const cursor of section?.entries() ?? []) {
    const written = cursor.isMap ? cursor.keys(CONSTANT).value : cursor;
    const value = written && (written.isList ? loadList : loadValue)(loader, written);
    if (isWellNamed(cursor, 'a constant', true) && value) loader.app.constants.set(cursor.key, value);
    else loader.faulty.add(cursor.key);
  }
}

/** A message is checked where it is used, because only there is it known which record it speaks of. */
export function loadErrors(loader: Loader, section: Cursor | undefined): void {
  for (const cursor of section?.entries() ?? []) {
    isWellNamed(cursor, 'an error', true);
    const message = cursor.isMap ? cursor.keys(ERROR).message : cursor;
    loader.errors.set(cursor.key, message?.text() === undefined ? undefined : message);
  }
}
