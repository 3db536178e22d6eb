import { accessOf } from '../../../core/access/access.ts';
import { audienceTerms } from '../../../core/access/audiences.ts';
import { readersUnder } from '../../../core/access/readers.ts';
import { fieldOf, type Entity, type Role } from '../../../core/definition/model.ts';
import { ADMIN, PUBLIC } from '../../../core/definition/names.ts';
import { and, FALSE, TRUE } from '../../../core/expression/build.ts';
import {
  conjuncts,
  disjuncts,
  isQuery,
  someNode,
  usesVariable,
  withOperands,
  type Expression,
} from '../../../core/expression/expression.ts';
import { RecordValue, type Value } from '../../../core/expression/values.ts';
import type { CommentReaders } from '../../../core/protocol/comments.ts';
import { evaluateForCaller, HIDDEN } from '../../records/messages.ts';
import { UnitOfWork } from '../../records/unit-of-work.ts';
import { requireCommenter } from './read.ts';
import { titlesOf } from '../../records/read/fetch.ts';
import type { Reader } from '../../records/read/reader.ts';

/**
 * Who among the holders of some roles can read the comments. `some` is set if that includes people whom the
 * caller cannot name.
 */
interface Reach {
  all: boolean;
  some: boolean;
  people: string[];
}

const usesMe = (test: Expression): boolean => usesVariable(test, (name) => name === 'me');

function withRoles(expression: Expression, roles: ReadonlySet<string>): Expression {
  if (expression.kind === 'has_role') return roles.has(expression.role) ? TRUE : FALSE;
  return withOperands(
    expression,
    expression.operands.map((operand) => withRoles(operand, roles)),
  );
}

/** Works with the caller's own read access, so that the answer tells them no value that they may not read. */
class ReachFinder {
  constructor(
    private readonly unitOfWork: UnitOfWork,
    private readonly record: RecordValue,
  ) {}

  async of(roles: string[]): Promise<Reach> {
    const access = accessOf(this.unitOfWork.caller.app, roles);
    const { granted, where } = audienceTerms(access, this.record.entity, 'comments');
    const reach: Reach = { all: false, some: false, people: [] };
    for (const grant of granted === FALSE ? [] : disjuncts(granted))
      for (const side of disjuncts(where))
        await this.add(reach, conjuncts(withRoles(and([grant, side]), access.roles)));
    return reach;
  }

  /** Adds those for whom all of the tests hold. */
  private async add(reach: Reach, tests: Expression[]): Promise<void> {
    let isCertain = true;
    for (const test of tests.filter((one) => !usesMe(one))) {
      const holds = await this.valueOf(test);
      if (holds === HIDDEN) isCertain = false;
      else if (holds !== true) return;
    }
    const personal = tests.filter(usesMe);
    const who = personal.map((test) => readersUnder(test)).find((readers) => readers?.named.length === 1);
    const person = who ? await this.valueOf(who.named[0]!.who) : HIDDEN;
    if (person instanceof RecordValue) reach.people.push(person.id);
    else if (personal.length === 0 && isCertain) reach.all = true;
    else if (person === HIDDEN) reach.some = true;
  }

  private async valueOf(expression: Expression): Promise<Value | typeof HIDDEN> {
    // A list may hold records that the caller may not read, so its value in the caller's view could be wrong.
    const { access } = this.unitOfWork.caller;
    const isPartial = (node: Expression): boolean =>
      isQuery(node) || (node.kind === 'field' && access.hidesLinks(node.field));
    if (someNode(expression, isPartial)) return HIDDEN;
    return evaluateForCaller(this.unitOfWork, expression, { self: this.record });
  }
}

/** The roles that `comments` or a condition asks for. They may open the comments only together with another role. */
function rolesAskedFor({ caller: { app } }: Reader, entity: Entity): string[] {
  const { roles, where } = entity.audiences.comments ?? {};
  const grants = [...app.roles.values()].flatMap((role) =>
    role.grants.filter((grant) => grant.entity === entity),
  );
  const conditions = [where, ...grants.map((grant) => grant.where)].flatMap((one) => one ?? []);
  return [...app.roles.keys()].filter(
    (name) =>
      roles?.includes(name) ||
      conditions.some((one) => someNode(one, (node) => node.kind === 'has_role' && node.role === name)),
  );
}

/** Filters out the people whom the caller can see to be deactivated or to lack the role. */
async function likelyHolders(unitOfWork: UnitOfWork, role: Role, ids: string[]): Promise<string[]> {
  const { app } = unitOfWork.caller;
  const fields = ['id', 'active', 'roles'].map((name) => fieldOf(app.user, name));
  const lacking = (await unitOfWork.selectVisible({ entity: app.user, ids, fields })).filter(
    ({ active, roles }) =>
      active === false || (roles !== undefined && !accessOf(app, roles as string[]).roles.has(role.name)),
  );
  return ids.filter((id) => !lacking.some((user) => user.id === id));
}

/** Who reads a record's comments. Where the caller cannot know, it names too many rather than too few. */
export async function commentReadersOf(reader: Reader, entity: Entity, id: string): Promise<CommentReaders> {
  const me = await requireCommenter(reader, entity, id);
  const { app } = reader.caller;
  const unitOfWork = new UnitOfWork(reader.caller, reader.connection);
  const finder = new ReachFinder(unitOfWork, new RecordValue(entity, id));
  const alone = new Map<Role, Reach>();
  for (const role of app.roles.values()) alone.set(role, await finder.of([role.name]));
  const anyone = alone.get(app.roles.get(PUBLIC)!)!;
  if (anyone.all) return { everyone: true, roles: [], people: [], some_of: [], others: false };

  const [people, partly] = [new Set<string>(), new Set<Role>()];
  for (const [role, reach] of alone) {
    if (reach.some) partly.add(role);
    for (const person of await likelyHolders(unitOfWork, role, reach.people)) people.add(person);
  }
  for (const role of rolesAskedFor(reader, entity).map((name) => app.roles.get(name)!)) {
    for (const [other, reach] of alone) {
      if (reach.all || alone.get(role)!.all || partly.has(role)) continue;
      const both = await finder.of([role.name, other.name]);
      if (both.all || (both.some && !reach.some)) partly.add(role);
      const further = both.people.filter((person) => !reach.people.includes(person));
      for (const person of await likelyHolders(unitOfWork, role, further)) people.add(person);
    }
  }
  people.delete(me.id);
  const titles = await titlesOf(reader, app.user, [...people]);
  const names = [...people].flatMap((person) => titles[person] ?? []);
  const roles = [...app.roles.values()]
    .filter(({ name }) => name !== PUBLIC)
    .sort((a, b) => Number(a.name === ADMIN) - Number(b.name === ADMIN));
  return {
    everyone: false,
    roles: roles.filter((role) => alone.get(role)!.all).map(({ label }) => label),
    people: names,
    some_of: roles
      .filter((role) => partly.has(role) && !alone.get(role)!.all && !anyone.some)
      .map(({ label }) => label),
    others: anyone.some || names.length < people.size,
  };
}
