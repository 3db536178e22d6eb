import type { FileJson } from '../protocol/files.ts';
import { faultsOf } from '../messages/topics.ts';
import type { FieldSpec } from './field-spec.ts';
import { withDecimalMark } from '../values/locale-spelling.ts';

const UNITS = ['B', 'KB', 'MB', 'GB'];

/** Pictures that cannot hold a script, and so may be shown rather than downloaded. */
export const PLAIN_IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp', 'image/avif'];

/** An entry of `accept`: `.pdf`, `application/pdf` or `image/*`. */
export const FILE_KIND = /^(\.[\w.+-]+|[a-z]+\/(\*|[\w.+-]+))$/;

/** The bytes in `500 KB`, `2.5 MB` or a plain number. */
export function bytesIn(size: string): number | null {
  const [, amount, unit = 'B'] = /^(\d{1,12}(?:\.\d+)?) ?([KMG]?B)?$/.exec(size.toUpperCase()) ?? [];
  return Math.floor(Number(amount) * 1024 ** UNITS.indexOf(unit)) || null;
}

export function describeSize(bytes: number, locale = 'en'): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${(bytes / 1024 ** power).toLocaleString(locale, { maximumFractionDigits: 1 })} ${UNITS[power]}`;
}

function isOfKind({ name, type }: Omit<FileJson, 'id'>, kind: string): boolean {
  if (kind.startsWith('.')) return name.toLowerCase().endsWith(kind);
  return kind.endsWith('/*') ? type.startsWith(kind.slice(0, -1)) : type === kind;
}

/** Why a field does not take a file, in words that follow the field's label. */
export function fileFault(field: FieldSpec, file: Omit<FileJson, 'id'>): string | null {
  if (field.accept && !field.accept.some((kind) => isOfKind(file, kind)))
    return faultsOf(field).fileKinds({
      kinds: field.accept.map((kind) => kind.replace(/^\.|\/\*$|^\w+\/(?!\*)/, '')).join(', '),
    });
  if (field.max_size !== undefined && file.size > field.max_size)
    return faultsOf(field).fileSize({ size: withDecimalMark(describeSize(field.max_size), field.locale) });
  return null;
}
