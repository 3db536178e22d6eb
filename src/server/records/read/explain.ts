import { isForAdminOnly } from '../../../core/definition/built-in-fields.ts';
import {
  declaredFields,
  isForPeople,
  isWritable,
  type Action,
  type Entity,
  type Field,
  type Row,
} from '../../../core/definition/model.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import { labels } from '../../../core/handbook/prose.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { Answer, Explanation, Finding } from '../../../core/protocol/handbook.ts';
import { Refusal, type RefusalCode } from '../../../core/protocol/problems.ts';
import { reasonWords, said, type ReasonWords } from '../../../core/words/topics.ts';
import { actorFor, ANONYMOUS, type Actor, type Caller } from '../actor.ts';
import type { Records } from '../records.ts';
import { Workspace } from '../workspace.ts';
import type { Writer } from '../write/writer.ts';
import { Findings, passes } from './explain-findings.ts';
import { notFound } from './reader.ts';

/** One thing that a request must get past, in the order in which the write path tests them. */
interface Hurdle {
  findings: Finding[];
  /** What it refuses with; null when it lets the request by. */
  refusal: RefusalCode | null;
}

const failure = (about: Finding['about'], text: string): Finding => ({ about, passes: false, text: [text] });

function allPass(findings: Finding[], refusal: RefusalCode): Hurdle {
  return { findings, refusal: findings.some((finding) => finding.passes === false) ? refusal : null };
}

function answerOf(hurdles: Hurdle[]): Answer {
  const findings = hurdles.flatMap((hurdle) => hurdle.findings);
  const refusal = hurdles.find((hurdle) => hurdle.refusal)?.refusal ?? null;
  const isOpen = findings.some((finding) => finding.passes === null);
  return { verdict: refusal ? 'no' : isOpen ? 'depends' : 'yes', refusal, findings };
}

function whyFixed(field: Field, words: ReasonWords): string | null {
  if (field === field.entity.ownedBy?.via) return words.lineStays;
  if (isWritable(field)) return null;
  if (field.formula) return words.formula(field.label);
  return field.type === 'state' ? words.byAction(field.label) : words.byApp(field.label);
}

/** What can be told from grants, states, locks and guards, without writing anything. */
class Inquiry {
  private readonly forbidden: RefusalCode;
  private readonly words: ReasonWords;

  constructor(
    private readonly caller: Caller,
    private readonly entity: Entity,
    private readonly findings: Findings,
    /** The record as the read path gives it to the person. */
    private readonly visible: Row | undefined,
    private readonly isActive: boolean,
  ) {
    this.words = reasonWords(caller.app.locale);
    this.forbidden = caller.forbidden('').code;
  }

  async explain(): Promise<Explanation> {
    const { entity, findings } = this;
    const checks = { findings: await findings.brokenChecks(), refusal: null };
    const fields: Explanation['fields'] = [];
    for (const field of declaredFields(entity)) {
      const update = answerOf([...(await this.change(field)), checks]);
      fields.push({ name: field.name, label: field.label, read: await this.readField(field), update });
    }
    const actions: Explanation['actions'] = [];
    for (const action of [...entity.actions.values()].filter(isForPeople))
      actions.push({ name: action.name, label: action.label, ...(await this.action(action)) });
    const read = answerOf([this.account(), { ...this.readable(), findings: await findings.grants('read') }]);
    return { read, update: await this.update(fields, checks), delete: await this.delete(), actions, fields };
  }

  private account(): Hurdle {
    return allPass(this.isActive ? [] : [failure('account', this.words.deactivated)], 'UNAUTHENTICATED');
  }

  private readable(): Hurdle {
    const hidden = failure('read', this.words.hidden);
    return allPass(this.visible ? [] : [hidden], notFound(this.caller, this.entity).code);
  }

  private async granted(permission: string, field?: Field): Promise<Hurdle> {
    const findings = await this.findings.grants(permission, field);
    return { findings, refusal: passes(findings) ? null : this.forbidden };
  }

  private async readField(field: Field): Promise<Answer> {
    const grants = { findings: await this.findings.grants('read', field), refusal: null };
    const answer = answerOf([this.account(), this.readable(), grants]);
    return Object.hasOwn(this.visible ?? {}, field.name) ? answer : { ...answer, verdict: 'no' };
  }

  private async change(field: Field): Promise<Hurdle[]> {
    const [before, fixed] = [[this.account(), this.readable()], whyFixed(field, this.words)];
    if (fixed) {
      const { refusal } = await this.granted('update');
      return [...before, allPass([failure('field', fixed)], refusal ?? 'INVALID')];
    }
    if (isForAdminOnly(field, false) && !this.caller.access.isAdmin)
      return [...before, allPass([failure('field', this.words.byAdmin(field.label))], this.forbidden)];
    return [
      ...before,
      await this.granted('update', field),
      allPass(await this.findings.locks(field), 'INVALID'),
    ];
  }

  /** A record can be changed when any of its fields can. */
  private async update(fields: Explanation['fields'], checks: Hurdle): Promise<Answer> {
    const hurdles = [this.account(), this.readable(), await this.granted('update')];
    const open = fields.filter(({ update }) => update.verdict !== 'no');
    if (open.length > 0) {
      const text = [this.words.canChange(labels(open))];
      return answerOf([
        ...hurdles,
        { findings: [{ about: 'field', passes: true, text }], refusal: null },
        checks,
      ]);
    }
    const locks = allPass(await this.findings.locks(), 'INVALID');
    const answer = answerOf([...hurdles, locks]);
    const none = failure('field', this.words.noField);
    return answer.refusal ? answer : answerOf([...hurdles, allPass([none], this.forbidden)]);
  }

  private async delete(): Promise<Answer> {
    const grants =
      this.entity === this.caller.app.user
        ? allPass([failure('grant', this.words.usersStay)], this.forbidden)
        : await this.granted('delete');
    return answerOf([
      this.account(),
      this.readable(),
      grants,
      allPass(await this.findings.locks(), 'INVALID'),
    ]);
  }

  private async action(action: Action): Promise<Answer> {
    return answerOf([
      this.account(),
      this.readable(),
      allPass(this.findings.state(action), 'WRONG_STATE'),
      await this.granted(action.name),
      allPass(await this.findings.guard(action), 'INVALID'),
    ]);
  }
}

/** Rules judge a write's outcome, which only the write path knows. So it is run as the person, and taken back. */
async function withTrial<A extends Answer>(
  words: ReasonWords,
  answer: A,
  attempt: () => Promise<unknown>,
  input: Action['input'] = new Map(),
): Promise<A> {
  if (answer.verdict === 'no') return answer;
  const adding = (findings: Finding[]): Finding[] => [...answer.findings, ...findings];
  const refusal = await attempt().then(
    () => null,
    (error: unknown) => {
      if (error instanceof Refusal && error.code !== 'BUSY') return error;
      throw error;
    },
  );
  const messages = refusal?.violations.length
    ? refusal.violations.map(({ message }) => message)
    : refusal
      ? [refusal.message]
      : [];
  const told = (say: (message: string) => string, passed: boolean | null): Finding[] =>
    [...new Set(messages)].map((message) => ({
      about: 'rule',
      passes: passed,
      text: [say(message)],
    }));
  if (!refusal || refusal.code === 'NEEDS_CONFIRMATION')
    return { ...answer, verdict: 'yes', findings: adding(told(words.warned, true)) };
  if (input.size === 0)
    return {
      ...answer,
      verdict: 'no',
      refusal: refusal.code,
      findings: adding(told(words.trialRefused, false)),
    };
  const text = [words.asks(labels(input.values()))];
  const findings = adding([{ about: 'input', passes: null, text }, ...told(words.withoutInput, null)]);
  return { ...answer, verdict: 'depends', findings };
}

/** Why a person, or with null the public, can or cannot do each thing to a record. For admins only: it hides nothing. */
export async function explain(
  records: Records,
  person: (Me & { active: boolean }) | null,
  entity: Entity,
  id: string,
): Promise<Explanation> {
  const actor: Actor = person ? actorFor(person) : ANONYMOUS;
  const explanation = await records.read(actor, async ({ caller, connection }) => {
    const workspace = new Workspace(caller, connection);
    const ids = looksLikeId(id) ? [id] : [];
    const [row] = await workspace.select({ entity, ids });
    if (!row)
      throw new Refusal(
        'NOT_FOUND',
        said((words) => words.noRecord),
      );
    const [visible] = await workspace.selectVisible({ entity, ids });
    return new Inquiry(
      caller,
      entity,
      new Findings(workspace, entity, row),
      visible,
      person?.active ?? true,
    ).explain();
  });

  const words = reasonWords(records.app.locale);
  const trial = (write: (writer: Writer) => Promise<void>) => () =>
    records.write(actor, write, { dryRun: true });
  const actions: Explanation['actions'] = [];
  for (const answer of explanation.actions) {
    const action = entity.actions.get(answer.name)!;
    actions.push(
      await withTrial(
        words,
        answer,
        trial((writer) => writer.run(entity, id, action, {})),
        action.input,
      ),
    );
  }
  const deletion = await withTrial(
    words,
    explanation.delete,
    trial((writer) => writer.delete(entity, id)),
  );
  return { ...explanation, delete: deletion, actions };
}
