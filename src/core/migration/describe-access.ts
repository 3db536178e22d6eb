import { PERMISSIONS } from '../definition/names.ts';
import { FALSE, or, TRUE } from '../expression/build.ts';
import { disjuncts, type Expression } from '../expression/expression.ts';
import { labels } from '../handbook/prose.ts';
import { Wording } from '../handbook/wording.ts';
import { inLanguage } from '../messages/languages.ts';
import { handbookMessages, planMessages } from '../messages/topics.ts';
import type { AccessChange } from '../protocol/plan.ts';
import type { AccessQuestion } from './access-questions.ts';
import type { Migration } from './compare.ts';

const PEOPLE_NAMED = 5;

type Side = 'before' | 'after';
type Direction = AccessChange['direction'];

/** Which records a permission comes or goes for. `some` stands where there are no words for a condition. */
interface Scope {
  records: 'all' | 'matching' | 'some';
  where: string;
  except: string;
}

function scopeOf(migration: Migration, question: AccessQuestion, direction: Direction): Scope {
  const { after, prints } = migration;
  const [has, other]: [Side, Side] = direction === 'gains' ? ['after', 'before'] : ['before', 'after'];
  const inWords = (side: Side, condition: Expression): string | null =>
    new Wording({
      app: inLanguage(migration[side], after.language ?? after.locale),
      entity: side === 'after' ? question.entity : question.from,
    }).words(condition, 'condition');
  // The ways that both definitions allow are no news.
  const ownOf = (side: Side, opposite: Side): Expression[] => {
    const shared = disjuncts(question[opposite]).map((way) => prints[opposite].of(way));
    return disjuncts(question[side]).filter((way) => !shared.includes(prints[side].of(way)));
  };
  const where = question[has] === TRUE ? '' : inWords(has, or(ownOf(has, other)));
  const except = direction === 'loses' && question[other] !== FALSE ? inWords(other, question[other]) : '';
  if (where === null || except === null) return { records: 'some', where: '', except: '' };
  return { records: where === '' && direction === 'gains' ? 'all' : 'matching', where, except };
}

function abilitiesOf(
  { after }: Migration,
  question: AccessQuestion,
  permissions: string[],
  scope: Scope,
): string[] {
  const { entity, fields, part } = question;
  const { access: messages } = planMessages(after);
  const { roles } = handbookMessages(after);
  const isOnlyCreating = permissions.join() === 'create';
  const records = {
    all: isOnlyCreating ? roles.someRecords : roles.allRecords,
    matching: roles.someRecords,
    some: messages.someRecords,
  }[scope.records](entity);
  if (part) return [messages.part({ part, records })];
  const held = PERMISSIONS.filter((permission) => permissions.includes(permission));
  const actions = labels(permissions.flatMap((name) => entity.actions.get(name) ?? []));
  const verbs = held.map((permission) =>
    fields && permission === 'create' ? messages.enter : roles.verbs[permission],
  );
  if (fields) return [messages.fields({ verbs, fields: labels(fields), records })];
  return [
    ...(verbs.length > 0 ? [roles.abilities({ verbs, records })] : []),
    ...(actions.length > 0 ? [roles.runs({ actions, records: verbs.length > 0 ? null : records })] : []),
  ];
}

/** Such as: can now read and change tasks where Owner is the acting person. The permissions share the question's records. */
export function abilityInWords(
  migration: Migration,
  question: AccessQuestion,
  direction: Direction,
  permissions: string[],
): string {
  const scope = scopeOf(migration, question, direction);
  return planMessages(migration.after).access[direction]({
    abilities: abilitiesOf(migration, question, permissions, scope),
    where: scope.where,
    except: scope.except,
    hadSome: scope.records === 'all' && question.before !== FALSE,
  });
}

/** For whom it makes a difference to how many records; empty where nobody was counted. */
export function affectedInWords(
  { after }: Migration,
  { people, uncounted }: Pick<AccessChange, 'people' | 'uncounted'>,
): string {
  const { access: messages } = planMessages(after);
  return [
    ...people.slice(0, PEOPLE_NAMED).map(({ name, records }) => messages.records({ name, count: records })),
    ...(people.length > PEOPLE_NAMED ? [messages.morePeople({ count: people.length - PEOPLE_NAMED })] : []),
    ...(uncounted > 0 ? [messages.uncounted({ count: uncounted })] : []),
  ].join('; ');
}
