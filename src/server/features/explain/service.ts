import { isForAdminOnly } from '../../../core/definition/built-in-fields.ts';
import {
  declaredFields,
  isForPeople,
  isWritable,
  ownedLists,
  type Action,
  type Entity,
  type Field,
  type List,
  type Row,
} from '../../../core/definition/model.ts';
import { usesVariable } from '../../../core/expression/expression.ts';
import { isState } from '../../../core/fields/field-types.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import { labels } from '../../../core/handbook/prose.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { AccessAnswer, Explanation, ExplainedReason } from '../../../core/protocol/explain.ts';
import { Refusal, type RefusalCode } from '../../../core/protocol/problems.ts';
import { localized, reasonMessages, type ReasonMessages } from '../../../core/messages/topics.ts';
import { actorFor, ANONYMOUS, OPERATOR, type Actor, type Caller } from '../../records/actor.ts';
import type { Records } from '../../records/records.ts';
import { UnitOfWork } from '../../records/unit-of-work.ts';
import { AccessReasons, passes } from './reasons.ts';
import { choicesOf, samplesFor, type Samples } from './samples.ts';
import { DryRuns } from './dry-runs.ts';
import { permissionsOf } from '../../records/read/permissions.ts';
import { notFound, type Reader } from '../../records/read/reader.ts';
import { requireUser, type Account } from '../users/service.ts';

/** One check that a request must pass. They come in the order in which the write path makes them. */
interface AccessCheck {
  findings: ExplainedReason[];
  /** The code of its refusal, or null if the request passes. */
  refusal: RefusalCode | null;
}

const failure = (about: ExplainedReason['about'], text: string): ExplainedReason => ({
  about,
  passes: false,
  text: [text],
});

function allPass(findings: ExplainedReason[], refusal: RefusalCode): AccessCheck {
  return { findings, refusal: findings.some((finding) => finding.passes === false) ? refusal : null };
}

function answerOf(hurdles: AccessCheck[]): AccessAnswer {
  const findings = hurdles.flatMap((accessCheck) => accessCheck.findings);
  const refusal = hurdles.find((accessCheck) => accessCheck.refusal)?.refusal ?? null;
  const isOpen = findings.some((finding) => finding.passes === null);
  return { verdict: refusal ? 'no' : isOpen ? 'depends' : 'yes', refusal, findings };
}

function whyFixed(field: Field, messages: ReasonMessages): string | null {
  if (field === field.entity.ownedBy?.via) return messages.lineStays;
  if (isWritable(field)) return null;
  if (field.formula) return messages.formula({ field: field.label });
  return isState(field) ? messages.byAction({ field: field.label }) : messages.byApp({ field: field.label });
}

/** The answers before any write has been tried. */
interface Untried extends Omit<Explanation, 'update' | 'fields'> {
  /** With the values to try, where nothing stands in the way so far. */
  fields: (Explanation['fields'][number] & { samples: Samples | null })[];
  update: (fields: Explanation['fields']) => AccessAnswer;
}

/** What can be told from grants, states, locks and guards, without writing anything. */
class StaticChecks {
  private readonly caller: Caller;
  private readonly forbidden: RefusalCode;
  private readonly messages: ReasonMessages;

  constructor(
    private readonly reader: Reader,
    private readonly entity: Entity,
    private readonly row: Row,
    private readonly findings: AccessReasons,
    /** The record as the read path gives it to the person. */
    private readonly visible: Row | undefined,
    private readonly isActive: boolean,
  ) {
    this.caller = reader.caller;
    this.messages = reasonMessages(this.caller.language);
    this.forbidden = this.caller.forbidden('').code;
  }

  async explain(): Promise<Untried> {
    const { entity, findings } = this;
    const checks = { findings: await findings.brokenChecks(), refusal: null };
    const fields: Untried['fields'] = [];
    for (const field of declaredFields(entity)) {
      const update = answerOf([...(await this.change(field)), checks]);
      const samples = update.verdict === 'no' ? null : await samplesFor(this.reader, field, this.row);
      fields.push({
        name: field.name,
        label: field.label,
        read: await this.readField(field),
        update,
        samples,
      });
    }
    const actions: Explanation['actions'] = [];
    for (const action of [...entity.actions.values()].filter(isForPeople))
      actions.push({ name: action.name, label: action.label, ...(await this.action(action)) });
    const read = answerOf([this.account(), { ...this.readable(), findings: await findings.grants('read') }]);
    return { read, update: await this.update(checks), delete: await this.delete(), actions, fields };
  }

  private account(): AccessCheck {
    return allPass(this.isActive ? [] : [failure('account', this.messages.deactivated)], 'UNAUTHENTICATED');
  }

  private readable(): AccessCheck {
    const hidden = failure('read', this.messages.hidden);
    return allPass(this.visible ? [] : [hidden], notFound(this.caller, this.entity).code);
  }

  private async granted(permission: string, field?: Field): Promise<AccessCheck> {
    const findings = await this.findings.grants(permission, field);
    return { findings, refusal: passes(findings) ? null : this.forbidden };
  }

  private async readField(field: Field): Promise<AccessAnswer> {
    const grants = { findings: await this.findings.grants('read', field), refusal: null };
    const answer = answerOf([this.account(), this.readable(), grants]);
    return Object.hasOwn(this.visible ?? {}, field.name) ? answer : { ...answer, verdict: 'no' };
  }

  private async change(field: Field): Promise<AccessCheck[]> {
    const [before, fixed] = [[this.account(), this.readable()], whyFixed(field, this.messages)];
    if (fixed) {
      const { refusal } = await this.granted('update');
      return [...before, allPass([failure('field', fixed)], refusal ?? 'INVALID')];
    }
    if (isForAdminOnly(field, false) && !this.caller.access.isAdmin)
      return [
        ...before,
        allPass([failure('field', this.messages.byAdmin({ field: field.label }))], this.forbidden),
      ];
    return [
      ...before,
      await this.granted('update', field),
      allPass(await this.findings.locks(field), 'INVALID'),
    ];
  }

  /** A record can be changed when any of its fields can, or its lines. */
  private async update(checks: AccessCheck): Promise<Untried['update']> {
    const [access, granted] = [[this.account(), this.readable()], await this.granted('update')];
    const locks = allPass(await this.findings.locks(), 'INVALID');
    const lists = await this.changeableLists();
    return (fields) => {
      const open = fields.filter(({ update }) => update.verdict !== 'no');
      if (open.length + lists.length > 0) {
        const isSure = lists.length > 0 || open.some(({ update }) => update.verdict === 'yes');
        const text = [this.messages.canChange({ fields: labels([...open, ...lists]) })];
        const changeable = allPass([{ about: 'field', passes: isSure || null, text }], 'INVALID');
        // Lines may have grants of their own.
        return answerOf([...access, ...(granted.refusal ? [] : [granted]), changeable, checks]);
      }
      const answer = answerOf([...access, granted, locks]);
      const none = failure('field', this.messages.noField);
      return answer.refusal ? answer : answerOf([...access, granted, allPass([none], this.forbidden)]);
    };
  }

  private async changeableLists(): Promise<List[]> {
    const lists = ownedLists(this.entity);
    if (lists.length === 0 || !this.visible) return [];
    const { lines } = await permissionsOf(this.reader, this.entity, this.row.id as string);
    return lists.filter(({ name }) => Object.values(lines[name] ?? {}).includes(true));
  }

  private async delete(): Promise<AccessAnswer> {
    const grants =
      this.entity === this.caller.app.user
        ? allPass([failure('grant', this.messages.usersStay)], this.forbidden)
        : await this.granted('delete');
    return answerOf([
      this.account(),
      this.readable(),
      grants,
      allPass(await this.findings.locks(), 'INVALID'),
    ]);
  }

  private async action(action: Action): Promise<AccessAnswer> {
    return answerOf([
      this.account(),
      this.readable(),
      allPass(this.findings.state(action), 'WRONG_STATE'),
      await this.granted(action.name),
      allPass(await this.unfillableInputs(action), 'INVALID'),
      allPass(await this.findings.guard(action), 'INVALID'),
    ]);
  }

  /** The refs that an action must be given, and for which the person has nothing to choose from. */
  private async unfillableInputs(action: Action): Promise<ExplainedReason[]> {
    if (!this.visible || !this.caller.access.may(action.name, this.entity)) return [];
    const findings: ExplainedReason[] = [];
    for (const input of action.input.values()) {
      if (!input.target || !input.required || input.initial) continue;
      const path = `${this.entity.name}.${action.name}.${input.name}`;
      // What an input offers may depend on the other inputs, which are not known here.
      const isOpen = input.where && usesVariable(input.where, (name) => name.startsWith('input.'));
      const choosing = isOpen ? {} : { for: path, record: this.row.id as string };
      if ((await choicesOf(this.reader, input.target, choosing)).values.length === 0)
        findings.push(
          failure('input', this.messages.nothingToChoose({ field: input.label, target: input.target.label })),
        );
    }
    return findings;
  }
}

/** Why a person, or with null the public, can or cannot do each thing to a record. For admins only: it hides nothing. */
export async function explain(
  records: Records,
  person: (Me & { active: boolean }) | null,
  entity: Entity,
  id: string,
  language?: string,
): Promise<Explanation> {
  const actor: Actor = { ...(person ? actorFor(person) : ANONYMOUS), language };
  const untried = await records.read(actor, async (reader) => {
    const unitOfWork = new UnitOfWork(reader.caller, reader.connection);
    const ids = looksLikeId(id) ? [id] : [];
    const [row] = await unitOfWork.selectUnrestricted({ entity, ids });
    if (!row)
      throw new Refusal(
        'NOT_FOUND',
        localized((messages) => messages.noRecord),
      );
    const [visible] = await unitOfWork.selectVisible({ entity, ids });
    return new StaticChecks(
      reader,
      entity,
      row,
      new AccessReasons(unitOfWork, entity, row),
      visible,
      person?.active ?? true,
    ).explain();
  });

  const dryRuns = new DryRuns(records, actor, entity, id);
  const fields: Explanation['fields'] = [];
  for (const { samples, ...answers } of untried.fields) {
    const update = samples
      ? await dryRuns.change(answers.update, entity.fields.get(answers.name)!, samples)
      : answers.update;
    fields.push({ ...answers, update });
  }
  const actions: Explanation['actions'] = [];
  for (const answer of untried.actions)
    actions.push(await dryRuns.run(answer, entity.actions.get(answer.name)!));
  return {
    read: untried.read,
    update: untried.update(fields),
    delete: await dryRuns.delete(untried.delete),
    actions,
    fields,
  };
}

export function personWithId(records: Records, id: string): Promise<Account> {
  return records.read(OPERATOR, ({ connection }) => requireUser(records, connection, id));
}
