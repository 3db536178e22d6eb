/** Tells which of the app's people a name or an address in a table stands for. */
import { plainField } from '../../conditions/vocabulary.ts';
import { parseFieldValue } from '../../fields/field-types.ts';
import { groupBy } from '../../group-by.ts';
import { emailKey } from '../../text/email.ts';
import { fold } from '../../text/fold.ts';

export interface Named {
  name: string;
  email: string;
}

const ADDRESS = plainField('email');

export const isAddress = (text: string): boolean =>
  text.trim() !== '' && parseFieldValue(ADDRESS, text.trim()).ok;

export const addressKey = (text: string): string => emailKey(text.trim());

const looseName = (name: string): string => fold(name).replace(/\s+/g, ' ').trim();

/** Gives all whom a text may stand for: by address, by exact name, or else by name without regard to case and accents. */
export function peopleFinder<Person extends Named>(people: Person[]): (text: string) => Person[] {
  const byAddress = groupBy(people, ({ email }) => addressKey(email));
  const byName = groupBy(people, ({ name }) => name);
  const byLooseName = groupBy(people, ({ name }) => looseName(name));
  return (text) =>
    byAddress.get(addressKey(text)) ?? byName.get(text) ?? byLooseName.get(looseName(text)) ?? [];
}

export interface StaffRow<Person> extends Named {
  outcome: 'added' | 'matched' | 'noAddress' | 'badAddress' | 'noName' | 'repeated';
  /** For one that is matched. */
  person?: Person;
}

/** What becomes of each row of a table of staff. The address decides, since two people may share a name. */
export function matchStaff<Person extends Named>(rows: Named[], people: Person[]): StaffRow<Person>[] {
  const byAddress = new Map(people.map((person) => [addressKey(person.email), person]));
  const taken = new Set<string>();
  return rows.map((given) => {
    const row = { name: given.name.trim(), email: given.email.trim() };
    const key = addressKey(row.email);
    if (key === '') return { ...row, outcome: 'noAddress' };
    if (!isAddress(row.email)) return { ...row, outcome: 'badAddress' };
    if (taken.has(key)) return { ...row, outcome: 'repeated' };
    const person = byAddress.get(key);
    if (!person && row.name === '') return { ...row, outcome: 'noName' };
    taken.add(key);
    return { ...row, outcome: person ? 'matched' : 'added', person };
  });
}
