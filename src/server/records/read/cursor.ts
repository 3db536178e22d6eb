import type { Type } from '../../../core/expression/types.ts';
import { isStorableText } from '../../../core/fields/text.ts';
import { canonicalDate, canonicalDatetime, canonicalTime } from '../../../core/fields/times.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { badRequest } from '../../../core/protocol/problems.ts';

/** A cursor holds the last row's sort values as the caller's view has them, so it discloses nothing more. */
export function encodeCursor(sort: string, position: FieldValue[]): string {
  return Buffer.from(JSON.stringify([sort, ...position])).toString('base64url');
}

function fits(value: unknown, { kind }: Type): boolean {
  if (value === null) return true;
  if (kind === 'boolean') return typeof value === 'boolean';
  if (kind === 'number')
    return typeof value !== 'object' && /^-?\d{1,18}(\.\d{1,18})?$/.test(`${value as number}`);
  if (typeof value !== 'string') return false;
  if (kind === 'date' || kind === 'time' || kind === 'datetime') {
    return { date: canonicalDate, time: canonicalTime, datetime: canonicalDatetime }[kind](value) === value;
  }
  return isStorableText(value);
}

function parse(cursor: string): unknown {
  try {
    return JSON.parse(Buffer.from(cursor, 'base64url').toString());
  } catch {
    return null;
  }
}

export function decodeCursor(cursor: string, sort: string, types: Type[]): FieldValue[] {
  const parsed = parse(cursor);
  const [madeFor, ...position] = Array.isArray(parsed) ? (parsed as unknown[]) : [];
  if (
    madeFor === sort &&
    position.length === types.length &&
    types.every((type, index) => fits(position[index], type))
  ) {
    return position as FieldValue[];
  }
  throw badRequest('after is not the "next" of a page with this sort.');
}
