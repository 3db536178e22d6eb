import { covers } from '../../../core/access/access.ts';
import { withoutInherited, holdersOf } from '../../../core/analysis/app-facts.ts';
import type { App, Action, Entity, Field, Grant, Row } from '../../../core/definition/model.ts';
import { asText } from '../../../core/expression/build.ts';
import type { Environment } from '../../../core/expression/environment.ts';
import { evaluate, holds } from '../../../core/expression/evaluate.ts';
import { conjuncts, disjuncts, usesVariable, type Expression } from '../../../core/expression/expression.ts';
import { roleLabel } from '../../../core/handbook/chapter-roles.ts';
import { statesInWords } from '../../../core/handbook/chapter-states.ts';
import { capitalised, prose } from '../../../core/handbook/prose.ts';
import { Wording } from '../../../core/handbook/wording.ts';
import { actionSource, grantSource } from '../../../core/definition/source-text.ts';
import type { ExplainedReason, ReasonSource } from '../../../core/protocol/explain.ts';
import {
  expressionMessages,
  handbookMessages,
  reasonMessages,
  type ReasonMessages,
} from '../../../core/messages/topics.ts';
import { renderMessage } from '../../records/messages.ts';
import {
  grantsHolding,
  guardReason,
  lockReason,
  ownLocks,
  parentLocks,
  startsFrom,
} from '../../records/access-checks.ts';
import type { UnitOfWork } from '../../records/unit-of-work.ts';
import { inLanguage } from '../../../core/messages/languages.ts';

export const passes = (findings: ExplainedReason[]): boolean => findings.some((finding) => finding.passes);

/** Runs the write path's access checks for one person and one record, and puts their reasons into words. */
export class AccessReasons {
  private readonly environment: Environment;
  private readonly messages: ReasonMessages;
  private readonly app: App;
  private readonly judged = new Map<Grant, ExplainedReason>();

  constructor(
    private readonly unitOfWork: UnitOfWork,
    private readonly entity: Entity,
    private readonly row: Row,
  ) {
    this.app = inLanguage(unitOfWork.caller.app, unitOfWork.caller.language);
    this.messages = reasonMessages(this.app);
    this.environment = unitOfWork.about(entity, row);
  }

  /** One for each of the person's grants, of which any may pass. */
  async grants(permission: string, field?: Field): Promise<ExplainedReason[]> {
    const { app } = this;
    const { access } = this.unitOfWork.caller;
    const findings: ExplainedReason[] = [];
    for (const grant of access.grants(this.entity, permission)) {
      const finding = this.judged.get(grant) ?? (await this.grant(grant));
      this.judged.set(grant, finding);
      const text = [this.messages.leavesOut({ grant: this.nameOf(grant), field: field?.label ?? '' })];
      const isCovered = !field || covers(grant, field.name);
      findings.push(isCovered ? finding : { about: 'grant', passes: false, text, line: finding.line });
    }
    if (findings.length > 0) return findings;
    const able = withoutInherited(
      holdersOf(app).filter((holder) => holder.access.may(permission, this.entity)),
    );
    const roles = able.map(({ role }) => roleLabel(app, role));
    return [{ about: 'grant', passes: false, text: [this.messages.noGrant({ roles })] }];
  }

  /** The locks that stop a change to the field or, without one, a deletion. */
  async locks(field?: Field): Promise<ExplainedReason[]> {
    const { unitOfWork, entity, row } = this;
    const locks = [
      ...(await ownLocks(unitOfWork, entity, row)),
      ...(await parentLocks(unitOfWork, entity, row)),
    ];
    const findings: ExplainedReason[] = [];
    for (const lock of locks) {
      const isFree = field !== undefined && lock.through === null && lock.rule.except.includes(field.name);
      const { message } = await lockReason(unitOfWork, lock);
      const wording = this.wordingOf(lock.entity);

      const reason = wording.words(lock.rule.condition, 'condition');
      const text = isFree
        ? this.messages.lockedBut({ entity: lock.entity.label, field: field.label })
        : this.messages.locked({
            entity: lock.entity.label,
            reason,
            message: lock.rule.ruleMessage && message,
          });
      findings.push({ about: 'lock', passes: isFree, text: [text], line: lock.rule.line! });
    }
    return findings;
  }

  /** The checks that an edit would break, unless it mends them. */
  async brokenChecks(): Promise<ExplainedReason[]> {
    const { unitOfWork, entity, environment } = this;
    const findings: ExplainedReason[] = [];
    for (const rule of entity.rules) {
      if (rule.kind !== 'check' || !rule.on.some((event) => event === 'update' || event === 'change'))
        continue;
      if ((rule.when && !(await holds(rule.when, environment))) || (await holds(rule.condition, environment)))
        continue;
      if (rule.warn && (await holds(rule.warn, environment))) continue;
      const message =
        rule.ruleMessage &&
        (await renderMessage(unitOfWork, rule.ruleMessage.message, environment.variables));
      const text = [this.messages.broken({ message })];
      findings.push({ about: 'rule', passes: null, text, line: rule.line ?? undefined });
    }
    return findings;
  }

  state(action: Action): ExplainedReason[] {
    const { state, from, line } = action;
    if (!state || !from) return [];
    const { app } = this;
    const [starts, present] = [
      statesInWords(app, state, from),
      statesInWords(app, state, [this.row[state.name] as string]),
    ];
    const text = [this.messages.startsFrom({ starts, state: state.label, present })];
    return [{ about: 'state', passes: startsFrom(action, this.row), text, line }];
  }

  async guard(action: Action): Promise<ExplainedReason[]> {
    const { guard, input, line } = action;
    if (!guard) return [];
    const wording = this.wordingOf(this.entity, input);
    const { app } = this;
    const condition = wording.say(guard, actionSource(app, action).at('when'));
    if (usesVariable(guard, (name) => name.startsWith('input.')))
      return [
        {
          about: 'guard',
          passes: null,
          text: handbookMessages(app).rules.check.rich({ condition }),
          line,
        },
      ];
    const reason = await guardReason(this.unitOfWork, action, this.environment);
    const text = [reason ? this.messages.guardUnmet({ message: reason.message }) : this.messages.guardMet];
    return [{ about: 'guard', passes: !reason, text, line, parts: await this.partsOf(guard, wording) }];
  }

  private wordingOf(entity: Entity, input?: Action['input']): Wording {
    const { app } = this;
    const { actor } = this.unitOfWork.caller;
    return new Wording({
      app,
      entity,
      input,
      names: { me: actor.me?.name ?? expressionMessages(app).signedIn },
    });
  }

  private nameOf({ written, inherited }: Grant): string {
    const role = written && this.unitOfWork.caller.app.roles.get(written.role)!;
    const parent = inherited ? this.entity.ownedBy!.via.target.label : undefined;
    return role ? this.messages.grantOf({ role: role.label, parent }) : this.messages.adminGrant;
  }

  private async grant(grant: Grant): Promise<ExplainedReason> {
    const { unitOfWork, entity, row } = this;
    const [name, line] = [this.nameOf(grant), grant.written?.line];
    if (!grant.where)
      return { about: 'grant', passes: true, text: [this.messages.everywhere({ grant: name })], line };
    const applies = (await grantsHolding(unitOfWork, [grant], row)).length > 0;
    const wording = this.wordingOf(entity);
    const described = wording.say(grant.where, grantSource(unitOfWork.caller.app, grant).at('where'));
    const text = prose`${this.messages.applies({ grant: name, applies })}${typeof described !== 'string' && this.messages.condition.rich({ condition: described })}`;
    return { about: 'grant', passes: applies, text, line, parts: await this.partsOf(grant.where, wording) };
  }

  private async partsOf(condition: Expression, wording: Wording): Promise<ReasonSource[]> {
    const parts: ReasonSource[] = [];
    for (const part of conjuncts(condition)) parts.push(await this.part(part, wording));
    return parts;
  }

  private async part(test: Expression, wording: Wording): Promise<ReasonSource> {
    const verdict = await holds(test, this.environment);
    if (test.kind !== 'or' && test.kind !== 'and') {
      const text = capitalised(wording.words(test, 'condition') ?? this.messages.furtherPart);
      return { holds: verdict, text, found: await this.found(test, wording) };
    }
    const parts: ReasonSource[] = [];
    for (const side of (test.kind === 'or' ? disjuncts : conjuncts)(test))
      parts.push(await this.part(side, wording));
    return {
      holds: verdict,
      text: test.kind === 'or' ? this.messages.oneOfThese : this.messages.allOfThese,
      parts,
    };
  }

  private async found(test: Expression, wording: Wording): Promise<string | undefined> {
    if (test.kind === 'not') return this.found(test.operands[0], wording);
    const subject = ['equal', 'compare', 'one_of'].includes(test.kind) ? test.operands[0] : undefined;
    const name = subject?.kind === 'field' && wording.words(subject, 'value');
    if (!name || subject?.kind !== 'field') return undefined;
    const text = (await evaluate(asText(subject), this.environment)) as string | null;
    const isEmpty = (await evaluate(subject, this.environment)) === null;
    const shown = subject.field.values?.find(({ value }) => value === text)?.label ?? text;
    return `${capitalised(name)}: ${shown ?? (isEmpty ? this.messages.empty : this.messages.filled)}`;
  }
}
