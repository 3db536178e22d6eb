import type { Action, Entity, Field } from '../../../core/definition/model.ts';
import { emptyValue } from '../../../core/fields/field-types.ts';
import { labels } from '../../../core/handbook/prose.ts';
import type { AccessAnswer, ExplainedReason } from '../../../core/protocol/explain.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { reasonMessages, type ReasonMessages } from '../../../core/messages/topics.ts';
import type { Actor } from '../../records/actor.ts';
import type { Records } from '../../records/records.ts';
import type { Writer } from '../../records/write/writer.ts';
import type { Samples } from './samples.ts';

/** A warning can be confirmed, so it stops nothing. */
const stops = (refusal: Refusal | null): refusal is Refusal =>
  refusal !== null && refusal.code !== 'NEEDS_CONFIRMATION';

function told(
  refusal: Refusal | null,
  say: (values: { message: string }) => string,
  passes: boolean | null,
): ExplainedReason[] {
  if (!refusal) return [];
  const messages = refusal.violations.length > 0 ? refusal.violations : [refusal];
  return [...new Set(messages.map(({ message }) => message))].map((message) => ({
    about: 'rule',
    passes,
    text: [say({ message })],
  }));
}

const adding = <A extends AccessAnswer>(
  answer: A,
  changes: Partial<AccessAnswer>,
  findings: ExplainedReason[],
): A => ({
  ...answer,
  ...changes,
  findings: [...answer.findings, ...findings],
});

/**
 * Rules and grants also depend on the result of a write, which only the write path computes. So the write is
 * tried as the person, and rolled back.
 */
export class DryRuns {
  private readonly messages: ReasonMessages;

  constructor(
    private readonly records: Records,
    private readonly actor: Actor,
    private readonly entity: Entity,
    private readonly id: string,
  ) {
    this.messages = reasonMessages(actor.language ?? records.app);
  }

  async delete(answer: AccessAnswer): Promise<AccessAnswer> {
    if (answer.verdict === 'no') return answer;
    return this.settled(answer, await this.attempt((writer) => writer.delete(this.entity, this.id)));
  }

  async run<A extends AccessAnswer>(answer: A, action: Action): Promise<A> {
    if (answer.verdict === 'no') return answer;
    const refusal = await this.attempt((writer) => writer.run(this.entity, this.id, action, {}));
    if (!stops(refusal) || action.input.size === 0) return this.settled(answer, refusal);
    const text = [this.messages.asks({ inputs: labels(action.input.values()) })];
    return adding(answer, { verdict: 'depends' }, [
      { about: 'input', passes: null, text },
      ...told(refusal, this.messages.withoutInput, null),
    ]);
  }

  /** One accepted value shows that the field can be changed. That it cannot is only known once all have been refused. */
  async change(
    answer: AccessAnswer,
    field: Field,
    { values, areAll, canBeEmptied }: Samples,
  ): Promise<AccessAnswer> {
    const { messages } = this;
    const set = (value: FieldValue): Promise<Refusal | null> =>
      this.attempt((writer) => writer.update(this.entity, this.id, { [field.name]: value }));
    let first: Refusal | null = null;
    for (const value of values) {
      const refusal = await set(value);
      if (!stops(refusal)) return answer;
      first ??= refusal;
    }
    if (!areAll)
      return first
        ? adding(answer, { verdict: 'depends' }, told(first, messages.triedValuesRefused, null))
        : answer;

    const isEmptied = canBeEmptied && !stops(await set(emptyValue(field)));
    const passes = isEmptied ? null : false;
    const noOther = field.target
      ? messages.nothingToChoose({ field: field.label, target: field.target.label })
      : messages.noOtherValue({ field: field.label });
    const why: ExplainedReason[] = first
      ? told(first, messages.everyValueRefused, passes)
      : [{ about: 'field', passes, text: [noOther] }];
    if (!isEmptied) return adding(answer, { verdict: 'no', refusal: first?.code ?? 'INVALID' }, why);
    const text = [messages.onlyEmptied({ field: field.label })];
    return adding(answer, { verdict: 'depends' }, [...why, { about: 'field', passes, text }]);
  }

  private settled<A extends AccessAnswer>(answer: A, refusal: Refusal | null): A {
    return stops(refusal)
      ? adding(
          answer,
          { verdict: 'no', refusal: refusal.code },
          told(refusal, this.messages.trialRefused, false),
        )
      : adding(answer, { verdict: 'yes' }, told(refusal, this.messages.warned, true));
  }

  private async attempt(write: (writer: Writer) => Promise<void>): Promise<Refusal | null> {
    try {
      await this.records.write(this.actor, write, { dryRun: true });
      return null;
    } catch (error) {
      if (error instanceof Refusal && error.code !== 'BUSY') return error;
      throw error;
    }
  }
}
