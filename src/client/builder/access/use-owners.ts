import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { App } from '../../../core/definition/model.ts';
import type { OwnerColumn } from '../../../core/editing/access/own-rows.ts';
import { pathText } from '../../../core/editing/access/ownership.ts';
import { addressKey, isAddress, peopleFinder } from '../../../core/editing/access/people.ts';
import type { Person } from '../../admin/person.ts';
import { call } from '../../api/call.ts';

/** One of the different values of the column that says whose a record is. */
export interface OwnerValue {
  /** A person's id, an address or a name, as a conversion meets it. Empty for records that have none. */
  value: string;
  /** What people call it. */
  name: string;
  count: number;
  /** Set for a further person on a list, whose records are counted with the first. */
  isFurther?: boolean;
}

async function fetchValues({ path, holds }: OwnerColumn): Promise<OwnerValue[]> {
  const [first] = path;
  const countBy = async (group: string): Promise<{ value: string; count: number }[]> => {
    const params = { entity: first!.entity.name };
    const { groups } = await call('GET /aggregate/:entity', { params, query: { group: [group] } });
    return groups.map(({ key, count }) => ({ value: typeof key === 'string' ? key : '', count }));
  };
  if (path.at(-1)!.multiple) {
    const groups = await countBy(`${pathText(path)}.map(person, person.id).join(' ')`);
    return groups.flatMap(({ value: ids, count }) =>
      ids.split(' ').map((value, index) => ({ value, name: value, count, isFurther: index > 0 })),
    );
  }
  if (holds === 'addresses' && path.length > 1) {
    // An address has no spaces, so the title of the linked record can follow it.
    const groups = await countBy(`string(${pathText(path)}) + ' ' + string(${pathText(path.slice(0, -1))})`);
    return groups.map(({ value: both, count }) => {
      const [value = '', ...title] = both.split(' ');
      return { value, name: title.join(' '), count };
    });
  }
  const groups = await countBy(
    holds === 'names' && first!.target ? `string(${first!.name})` : pathText(path),
  );
  const labelOf = (value: string): string =>
    first!.values?.find((choice) => choice.value === value)?.label ?? value;
  return groups.map(({ value, count }) => ({ value, name: labelOf(value), count }));
}

/** A column that is only in the draft has no values yet. */
export function useOwnerValues(applied: App, column: OwnerColumn): UseQueryResult<OwnerValue[]> {
  const { entity } = column.path[0]!;
  const isApplied = column.path.every((field) =>
    applied.entities.get(field.entity.name)?.fields.has(field.name),
  );
  return useQuery({
    queryKey: ['records', entity.name, 'owners', pathText(column.path), column.holds, isApplied],
    queryFn: () => (isApplied ? fetchValues(column) : []),
  });
}

export interface Unmatched extends OwnerValue {
  /** Whether several people have that name. */
  isAmbiguous: boolean;
}

export interface Owners {
  total: number;
  /** How many records are someone's. */
  owned: number;
  /** By a person's id, how many records are theirs. */
  counts: Map<string, number>;
  /** Values that stand for nobody by themselves, whether or not someone has been chosen for them. */
  unmatched: Unmatched[];
  /** Whether any of those is still nobody's. */
  leavesSome: boolean;
  /** The address to write in place of each value that would not find its person as it stands. */
  meant: Map<string, string>;
}

/** `chosen` has, by a value, the address of the person whom it is said to stand for. */
export function ownersOf(
  { holds }: OwnerColumn,
  values: OwnerValue[],
  people: Person[],
  chosen: Map<string, string>,
): Owners {
  const find = peopleFinder(people);
  const byId = new Map(people.map((person) => [person.id, person]));
  const candidatesFor = ({ value, name }: OwnerValue): Person[] => {
    if (holds === 'people') return byId.has(value) ? [byId.get(value)!] : [];
    return holds === 'names' ? find(name) : isAddress(value) ? find(value) : [];
  };
  const owners: Owners = {
    total: 0,
    owned: 0,
    counts: new Map(),
    unmatched: [],
    leavesSome: false,
    meant: new Map(),
  };
  for (const one of values) {
    const records = one.isFurther ? 0 : one.count;
    owners.total += records;
    if (one.value === '' && one.name === '') continue;
    const candidates = candidatesFor(one);
    if (candidates.length !== 1) owners.unmatched.push({ ...one, isAmbiguous: candidates.length > 1 });
    const [person] = candidates.length === 1 ? candidates : find(chosen.get(one.value) ?? '');
    if (!person) {
      owners.leavesSome = true;
      continue;
    }
    owners.owned += records;
    owners.counts.set(person.id, (owners.counts.get(person.id) ?? 0) + one.count);
    const findsItself =
      candidates.length === 1 &&
      (holds !== 'names' || one.value === person.name || addressKey(one.value) === addressKey(person.email));
    if (!findsItself) owners.meant.set(one.value, person.email);
  }
  return owners;
}
