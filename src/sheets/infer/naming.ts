import {
  isReservedEntityName,
  isReservedFieldName,
  MAX_NAME_LENGTH,
  USER,
} from '../../core/definition/names.ts';
import { refsOf, type DraftColumn, type DraftTable } from './draft.ts';
import { ID_WORDS, plural, singular, wordsOf } from '../header-words.ts';

/** Gives out names that are valid and differ from each other. */
export class NameAllocator {
  private readonly taken: Set<string>;

  constructor(taken: string[] = []) {
    this.taken = new Set(taken);
  }

  has(name: string): boolean {
    return this.taken.has(name);
  }

  /** The first free one of the names, or else the last with a number. */
  claim(...candidates: string[]): string {
    const fitted = candidates.map((candidate) =>
      candidate.length <= MAX_NAME_LENGTH ? candidate : shortened(candidate, MAX_NAME_LENGTH),
    );
    let name = fitted.find((candidate) => !this.taken.has(candidate));
    for (let count = 2; name === undefined || this.taken.has(name); count++) {
      name = `${shortened(fitted.at(-1) ?? '', MAX_NAME_LENGTH - 5)}_${count}`;
    }
    this.taken.add(name);
    return name;
  }
}

function shortened(name: string, length: number): string {
  return name.length <= length
    ? name
    : name
        .slice(0, length + 1)
        .replace(/_[^_]*$/, '')
        .slice(0, length);
}

function fieldName(words: string[], position: number): string {
  const name = words.join('_');
  if (name === '') return `column_${position + 1}`;
  if (/^\d/.test(name)) return `${/^(19|20)\d\d$/.test(name) ? 'year' : 'column'}_${name}`;
  return isReservedFieldName(name) ? `source_${name}` : name;
}

function entityName(words: string[]): string {
  const name = words.join('_') || 'record';
  if (name === USER) return 'user_record';
  return /^\d/.test(name) || isReservedEntityName(name) ? `table_${name}` : name;
}

function nameFields(draft: DraftTable): NameAllocator {
  const names = new NameAllocator();
  const stated = draft.columns.filter(({ correction }) => correction.field !== undefined);
  for (const column of stated) column.field = names.claim(column.correction.field ?? '');
  // Refs come last, so that `customer_id` gives up the short name to a column called `customer`.
  const rest = draft.allColumns.filter((column) => !stated.includes(column));
  for (const column of [...rest.filter(({ target }) => !target), ...rest.filter(({ target }) => target)]) {
    const { label } = column.correction;
    const words = label === undefined ? wordsOf(column.column.header) : wordsOf(label);
    const stem = (label === undefined ? column.words : words).filter((word) => !ID_WORDS.has(word));
    const candidates = column.target && stem.length > 0 ? [stem, words] : [words];
    column.field = names.claim(
      ...candidates.map((candidate) => fieldName(candidate, column.column.position)),
    );
  }
  return names;
}

function inverseCandidates(ref: DraftColumn, target: DraftTable): string[] {
  const many = (words: string[]): string => [...words.slice(0, -1), plural(words.at(-1) ?? '')].join('_');
  const own = ref.parent.entity.split('_');
  const list = many(own);
  const qualified = `${list}_by_${ref.field}`;
  if (ref.parent === target) {
    if (ref.field.includes('parent')) return ['children', qualified];
    return /reports|manager|supervisor|boss/.test(ref.field) ? ['reports', qualified] : [qualified];
  }
  if (refsOf(ref.parent).filter((other) => other.target?.parent === target).length > 1) return [qualified];
  // An order's "order details" are its details.
  const rest = own.filter((word) => !target.entity.split('_').includes(singular(word)));
  const isPart =
    rest.length > 0 && (ref.parent.owner === ref || (ref.parent.owner !== null && rest.length < own.length));
  return [...(isPart ? [many(rest)] : []), list, qualified];
}

/** Names entities, fields and inverse lists. Gives the names that each entity has used up. */
export function nameEverything(tables: DraftTable[], existing: DraftTable[]): Map<DraftTable, NameAllocator> {
  const entities = new NameAllocator(existing.map(({ entity }) => entity));
  const precedence = (draft: DraftTable): number =>
    !draft.include ? 2 : draft.correction.entity === undefined ? 1 : 0;
  for (const draft of tables.toSorted((a, b) => precedence(a) - precedence(b))) {
    const { entity, label } = draft.correction;
    draft.entity = entities.claim(
      entity ?? entityName(label === undefined ? draft.subject.words : wordsOf(label)),
    );
  }
  const used = new Map(tables.map((draft) => [draft, nameFields(draft)]));
  for (const draft of existing) used.set(draft, new NameAllocator(draft.existing?.members));
  for (const ref of tables.flatMap(refsOf)) {
    if (ref.reverse) {
      ref.inverse = ref.reverse.field;
      continue;
    }
    const target = ref.target?.parent ?? ref.parent;
    const candidates = inverseCandidates(ref, target).filter(
      (candidate) => /^[a-z]/.test(candidate) && !isReservedFieldName(candidate),
    );
    ref.inverse = used.get(target)?.claim(...candidates) ?? '';
  }
  return used;
}
