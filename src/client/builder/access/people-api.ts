import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { USER } from '../../../core/definition/names.ts';
import { addressKey, type Named } from '../../../core/editing/access/people.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { changeRoles, personFrom, type Person } from '../../admin/person.ts';
import { call } from '../../api/call.ts';
import { ApiError } from '../../api/http.ts';
import { refreshRecords } from '../../api/query-client.ts';
import { recordsApi } from '../../api/records.ts';

const PAGE_SIZE = 200;

export async function fetchAll(entity: string, fields: string[], sort?: string): Promise<RecordJson[]> {
  const records: RecordJson[] = [];
  let after: string | null = null;
  do {
    const page = await recordsApi.list(entity, { fields: fields.join(), limit: PAGE_SIZE, sort, after });
    records.push(...page.items);
    after = page.next;
  } while (after);
  return records;
}

const fetchPeople = async (): Promise<Person[]> =>
  (await fetchAll(USER, ['name', 'email', 'roles', 'active'], 'name')).map(personFrom);

export const usePeople = (): UseQueryResult<Person[]> =>
  useQuery({ queryKey: ['records', USER, 'all'], queryFn: fetchPeople });

export interface Additions {
  /** Those who are there now, whether or not this call added them. */
  people: Person[];
  /** How many of them it added. */
  count: number;
  refused: { name: string; reason: string }[];
}

/**
 * Adds those whose address nobody has, and gives the role to those who have none. It asks first who is there, so that
 * after a lost reply it can simply be run again.
 */
export async function addPeople(wanted: Named[], role: string | null): Promise<Additions> {
  const known = new Map((await fetchPeople()).map((person) => [addressKey(person.email), person]));
  const before = known.size;
  const people = new Map<string, Person>();
  const refused: Additions['refused'] = [];
  const roles = role ? [role] : [];
  try {
    for (const { name, email } of wanted) {
      try {
        const key = addressKey(email);
        const person =
          known.get(key) ?? personFrom(await recordsApi.save({ entity: USER, body: { name, email, roles } }));
        if (role && person.active && person.roles.length === 0)
          await changeRoles(person, { given: roles, taken: [] });
        known.set(key, person);
        people.set(key, person);
      } catch (error) {
        if (!(error instanceof ApiError) || error.violations.length === 0) throw error;
        refused.push({ name, reason: error.violations.map(({ message }) => message).join(' ') });
      }
    }
  } finally {
    await refreshRecords();
  }
  return { people: [...people.values()], count: known.size - before, refused };
}

export type SignInState = 'signsIn' | 'invited' | 'uninvited';

/** By each person's id. Whether someone has been invited is in the access log, so it is known after a reload too. */
export async function fetchSignInStates(people: Person[]): Promise<Map<string, SignInState>> {
  const states = new Map<string, SignInState>();
  for (const { id } of people) {
    const [account, log] = await Promise.all([
      call('GET /auth/users/:id', { params: { id } }),
      call('GET /access-log', { query: { kind: 'invited', user: id, limit: 1 } }),
    ]);
    states.set(
      id,
      account.has_password || account.has_provider_link
        ? 'signsIn'
        : log.items.length > 0
          ? 'invited'
          : 'uninvited',
    );
  }
  return states;
}
