import { fieldOf } from '../../../core/definition/model.ts';
import { ADMIN, PUBLIC } from '../../../core/definition/names.ts';
import { FALSE, path, TRUE } from '../../../core/expression/build.ts';
import { usesVariable } from '../../../core/expression/expression.ts';
import {
  accessQuestions,
  isCoveredByOther,
  rolesAfter,
  type AccessQuestion,
} from '../../../core/migration/access-questions.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { AccessChange } from '../../../core/protocol/plan.ts';
import { recordMessages, type PlanMessages } from '../../../core/messages/topics.ts';
import { countUnrestricted, type CountQuery, type ImpactCount } from '../../db/entities/impact-counts.ts';
import { Caller } from '../../records/actor.ts';
import type { ImpactAnalysis } from './impact-analysis.ts';

/** After this time, each permission is counted for one person only, and the others are reported as uncounted. */
const COUNTING_MS = 6000;
const PEOPLE_NAMED = 5;

/** People who hold the same roles. The public is a group of one, with null for the user. */
interface RoleGroup {
  roles: string[];
  fresh: string[];
  people: (Me | null)[];
}

interface Counting {
  /** False where the permissions are all on what is new, which no record holds yet. */
  isNeeded: boolean;
  deadline: number;
  /** Counts that are already made, since one grant often gives several permissions. */
  known: Map<string, ImpactCount[]>;
}

async function groupsOf(analysis: ImpactAnalysis): Promise<RoleGroup[]> {
  const { migration } = analysis;
  const { user } = migration.before;
  const groups = new Map<string, RoleGroup>([[PUBLIC, { roles: [], fresh: [], people: [null] }]]);
  const fields = ['name', 'email', 'roles'].map((name) => fieldOf(user, name));
  for await (const page of analysis.pages({
    entity: user,
    fields,
    where: [path(user, [fieldOf(user, 'active')])],
  })) {
    for (const me of page
      .map(({ row }) => row as unknown as Me)
      .filter(({ roles }) => !roles.includes(ADMIN))) {
      const key = me.roles.toSorted().join();
      if (!groups.has(key))
        groups.set(key, { roles: me.roles, fresh: rolesAfter(migration, me.roles), people: [] });
      groups.get(key)!.people.push(me);
    }
  }
  // Each role is analysed by itself even if nobody holds just that role, since someone may get it later.
  const formerOf = (role: string): string[] =>
    [...migration.before.roles.keys()].filter((old) => rolesAfter(migration, [old])[0] === role);
  for (const role of migration.after.roles.keys()) {
    const isHeld = [...groups.values()].some(({ fresh }) => fresh.includes(role));
    if (!isHeld && role !== ADMIN && role !== PUBLIC)
      groups.set(` ${role}`, { roles: formerOf(role), fresh: [role], people: [] });
  }
  return [...groups.values()];
}

function whoOf({ roles, fresh, people }: RoleGroup, messages: PlanMessages['access']): string {
  if (people[0] === null) return messages.public;
  return (people.length === 0 ? messages.unheld : messages.holder)({
    roles: fresh.length > 0 ? fresh : roles,
  });
}

function messageOf(
  group: RoleGroup,
  change: Omit<AccessChange, 'message'>,
  question: AccessQuestion,
  { migration, messages: { access: messages } }: ImpactAnalysis,
): string {
  const { permission, entity, fields, part, direction, people, uncounted } = change;
  const ability = part
    ? recordMessages(migration.after).readPart({ part, entity })
    : !['read', 'create', 'update', 'delete'].includes(permission)
      ? messages.run({ action: permission, entity })
      : fields && permission === 'create'
        ? messages.create({ fields: fields.join(', '), entity })
        : messages.ability({ permission, entity, fields: fields?.join(', ') });
  const isWhole = (direction === 'gains' ? question.before : question.after) === FALSE;
  const lead = messages.change({
    who: whoOf(group, messages),
    gains: direction === 'gains',
    ability,
    isWhole,
  });
  const named = people
    .slice(0, PEOPLE_NAMED)
    .map(({ name, records }) => `${name === null ? '' : `${name}, `}${messages.records({ count: records })}`);
  const rest = [
    ...(people.length > PEOPLE_NAMED ? [messages.morePeople({ count: people.length - PEOPLE_NAMED })] : []),
    ...(uncounted > 0 ? [messages.uncounted({ count: uncounted })] : []),
  ];
  return named.length + rest.length > 0 ? `${lead}: ${[...named, ...rest].join('; ')}.` : `${lead}.`;
}

async function answer(
  analysis: ImpactAnalysis,
  group: RoleGroup,
  question: AccessQuestion,
  direction: AccessChange['direction'],
  { isNeeded, deadline, known }: Counting,
): Promise<AccessChange[]> {
  const { migration, at, connection } = analysis;
  const { entity, from, permission } = question;
  const [has, hadNot] =
    direction === 'gains' ? [question.after, question.before] : [question.before, question.after];
  if (
    has === FALSE ||
    hadNot === TRUE ||
    isCoveredByOther(migration, question, direction === 'gains' ? 'after' : 'before')
  )
    return [];

  const countFor = (me: Me | null): Promise<ImpactCount> => {
    const side = (which: 'before' | 'after', roles: string[]): CountQuery => ({
      entity: which === 'before' ? from! : entity,
      where: [question[which]],
      evalContext: new Caller(migration[which], migration.limits, { me, roles }, at).evalContext,
    });
    const [old, fresh] = [side('before', group.roles), side('after', group.fresh)];
    const [countQuery, except] = direction === 'gains' ? [fresh, old] : [old, fresh];
    return countUnrestricted(connection, countQuery, hadNot === FALSE ? undefined : except);
  };
  const isPersonal = [has, hadNot].some((condition) => usesVariable(condition, (name) => name === 'me'));
  const countable = isNeeded && from && permission !== 'create' ? group.people : [];
  const key = `${countable.length} ${group.roles.join()} ${direction} ${question.key}`;
  const counts = known.get(key) ?? [];
  known.set(key, counts);
  for (const me of countable.slice(counts.length)) {
    if (counts.length > 0 && isPersonal && performance.now() > deadline) break;
    counts.push(isPersonal ? await countFor(me) : (counts[0] ?? (await countFor(me))));
  }

  const people = counts
    .map(({ count }, index) => ({ name: countable[index]?.name ?? null, records: count }))
    .filter(({ records }) => records > 0);
  const uncounted = countable.length - counts.length;
  // A condition that was only reworded changes nothing for anyone, in either direction.
  if (countable.length > 0 && people.length + uncounted === 0 && has !== TRUE && hadNot !== FALSE) return [];
  const ids = counts.find(({ count }) => count > 0)?.ids ?? [];
  const change = {
    roles: group.fresh.length > 0 ? group.fresh : group.roles,
    entity: entity.name,
    permission,
    fields: question.fields?.map(({ name }) => name) ?? null,
    ...(question.part && { part: question.part }),
    direction,
    people: people.sort((a, b) => b.records - a.records),
    uncounted,
    samples: from && !question.fields ? await analysis.samples(from, ids) : [],
  };
  return [{ ...change, message: messageOf(group, change, question, analysis) }];
}

/** Who gains or loses which permission, on which fields of how many records. */
export async function analyseAccess(analysis: ImpactAnalysis, onlyAdds: boolean): Promise<AccessChange[]> {
  const counting: Counting = {
    isNeeded: !onlyAdds,
    deadline: performance.now() + COUNTING_MS,
    known: new Map(),
  };
  const asked = (await groupsOf(analysis)).flatMap((group) =>
    accessQuestions(analysis.migration, group.roles, group.fresh)
      // Comments need a sign-in.
      .filter(({ part }) => part !== 'comments' || group.people[0] !== null)
      .map((question) => ({ group, question })),
  );
  const changes: AccessChange[] = [];
  for (const { group, question } of asked)
    for (const direction of ['gains', 'loses'] as const)
      changes.push(...(await answer(analysis, group, question, direction, counting)));
  return changes;
}
