import { fieldOf } from '../../../core/definition/model.ts';
import { ADMIN, PUBLIC } from '../../../core/definition/names.ts';
import { FALSE, path, TRUE } from '../../../core/expression/build.ts';
import { usesVariable } from '../../../core/expression/expression.ts';
import { capitalised } from '../../../core/handbook/prose.ts';
import {
  accessQuestions,
  isCoveredByOther,
  rolesAfter,
  type AccessQuestion,
} from '../../../core/migration/access-questions.ts';
import { abilityInWords, affectedInWords } from '../../../core/migration/describe-access.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { AccessChange } from '../../../core/protocol/plan.ts';
import { countUnrestricted, type CountQuery, type ImpactCount } from '../../db/entities/impact-counts.ts';
import { Caller } from '../../records/actor.ts';
import type { ImpactAnalysis } from './impact-analysis.ts';

/** After this time, each permission is counted for one person only, and the others are reported as uncounted. */
const COUNTING_MS = 6000;

/** People who hold the same roles. The public is a group of one, with null for the user. */
interface RoleGroup {
  roles: string[];
  fresh: string[];
  people: (Me | null)[];
}

interface Answer {
  question: AccessQuestion;
  change: Omit<AccessChange, 'message' | 'who' | 'summary' | 'affected'>;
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

function whoOf({ migration, messages }: ImpactAnalysis, { roles, fresh, people }: RoleGroup): string {
  if (people[0] === null) return messages.access.public;
  const [app, names] = fresh.length > 0 ? [migration.after, fresh] : [migration.before, roles];
  const labels = names.map((name) => app.roles.get(name)?.label ?? name);
  return (people.length === 0 ? messages.access.unheld : messages.access.holder)({ roles: labels });
}

/** Puts one group's changes into words. Permissions that change for the same records share a summary. */
function inWords(analysis: ImpactAnalysis, group: RoleGroup, answers: Answer[]): AccessChange[] {
  const { migration, messages } = analysis;
  const who = whoOf(analysis, group);
  const keyOf = ({ question, change }: Answer): string =>
    JSON.stringify([question.key, change.direction, change.fields, change.part]);
  return answers.map((one) => {
    const { question, change } = one;
    const permissions = answers
      .filter((other) => keyOf(other) === keyOf(one))
      .map((other) => other.change.permission);
    const ability = abilityInWords(migration, question, change.direction, [change.permission]);
    const affected = affectedInWords(migration, change);
    const summary = `${capitalised(abilityInWords(migration, question, change.direction, permissions))}.`;
    const message = messages.access.sentence({ who, ability, affected, hasAside: !group.people[0] });
    return { ...change, message, who, summary, affected };
  });
}

async function answer(
  analysis: ImpactAnalysis,
  group: RoleGroup,
  question: AccessQuestion,
  direction: AccessChange['direction'],
  { isNeeded, deadline, known }: Counting,
): Promise<Answer[]> {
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
  return [{ question, change }];
}

/** Who gains or loses which permission, on which fields of how many records. */
export async function analyseAccess(analysis: ImpactAnalysis, onlyAdds: boolean): Promise<AccessChange[]> {
  const counting: Counting = {
    isNeeded: !onlyAdds,
    deadline: performance.now() + COUNTING_MS,
    known: new Map(),
  };
  const changes: AccessChange[] = [];
  for (const group of await groupsOf(analysis)) {
    const questions = accessQuestions(analysis.migration, group.roles, group.fresh)
      // Comments need a sign-in.
      .filter(({ part }) => part !== 'comments' || group.people[0] !== null);
    const answers: Answer[] = [];
    for (const question of questions)
      for (const direction of ['gains', 'loses'] as const)
        answers.push(...(await answer(analysis, group, question, direction, counting)));
    changes.push(...inWords(analysis, group, answers));
  }
  return changes;
}
