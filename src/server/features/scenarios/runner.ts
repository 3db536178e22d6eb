import { isForPeople, type Entity } from '../../../core/definition/model.ts';
import { PUBLIC, sentenceCase } from '../../../core/definition/names.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { suggest } from '../../../core/suggest.ts';
import { actorFor, ANONYMOUS, OPERATOR, type Actor } from '../../records/actor.ts';
import { historyOf } from '../../records/read/history.ts';
import { listNotices } from '../notices/service.ts';
import { findRecord, getRecord, listRecords, type ListRequest } from '../../records/read/list.ts';
import { answerQuery } from '../calls/service.ts';
import { readGrantsHolding } from '../../records/read/permissions.ts';
import type { Reader } from '../../records/read/reader.ts';
import type { Records } from '../../records/records.ts';
import type { WriterOptions } from '../../records/write/transaction.ts';
import type { Writer } from '../../records/write/writer.ts';
import type { Instance } from '../../instance.ts';
import { nextTick, runTimer, timerName, timersOf } from '../jobs/service.ts';
import { ScenarioFixtures, ScenarioFailure } from './fixtures.ts';
import { unmetExpectations } from './expectations.ts';
import { readMoment } from './moments.ts';
import type { ScenarioFile, ScenarioStep } from './scenario-file.ts';

const TICKS_PER_MOVE = 400;
const EVERYTHING = { limit: 100_000 };

/** Runs scenario steps as the given people and at the given times, through the read path and the write path. */
export class ScenarioRunner {
  private readonly fixtures: ScenarioFixtures;
  private hasBegun = false;
  /** The refusals that timers met, which may explain a later failure. */
  private readonly skipped = new Set<string>();

  constructor(
    private readonly instance: Instance,
    private readonly records: Records,
    private readonly start: Date,
    private readonly options: WriterOptions,
  ) {
    this.fixtures = new ScenarioFixtures(records.app, start);
  }

  /** Throws a `ScenarioFailure` at the first step that does not go as expected. */
  async play(people: ScenarioFile['people'], steps: ScenarioStep[]): Promise<void> {
    const [first, ...rest] = steps;
    // If the first step sets the clock, it runs first, so that the people are created at that time.
    const startsLater = first?.verb === 'at';
    if (startsLater) await this.withLocation(first.place, () => this.perform(first));
    this.hasBegun = true;
    for (const { name, values, place } of people) {
      await this.withLocation(`${place}: ${name}`, async () => {
        const { user } = this.records.app;
        const body = {
          name: sentenceCase(name),
          email: `${name}@example.com`,
          ...this.fixtures.body(values.plain(), user),
        };
        this.fixtures.name(
          name,
          user,
          await this.records.write(OPERATOR, (writer) => writer.create(user, body), {
            ...this.options,
            at: this.fixtures.clock,
          }),
        );
      });
    }
    for (const step of startsLater ? rest : steps) {
      const by = step.keys.by ? ` by ${step.keys.by.text()}` : '';
      await this.withLocation(`${step.place}: ${step.verb} ${step.subject}${by}`, async () => {
        const outcome = await this.perform(step).catch((error: unknown) =>
          error instanceof Refusal ? error : Promise.reject(error as Error),
        );
        const found = unmetExpectations(step, outcome, this.fixtures);
        if (found.length > 0) throw new ScenarioFailure([...found, ...this.skipped].join('\n'));
      });
    }
  }

  private async withLocation(place: string, work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof ScenarioFailure || error instanceof Refusal)) throw error;
      throw new ScenarioFailure(`${place}\n${error.message.replace(/^/gm, '  ')}`);
    }
  }

  /** A misspelt name must fail the scenario, not pass for an expected NOT_FOUND. */
  private named<T>(items: ReadonlyMap<string, T>, name: string, what: string): T {
    const item = items.get(name);
    if (!item)
      throw new ScenarioFailure(`There is no ${what} "${name}". ${suggest(name, items.keys()) ?? ''}`.trim());
    return item;
  }

  private async person(name: string): Promise<Me & { active: boolean }> {
    const { entity, id } = this.fixtures.record(name);
    if (entity !== this.records.app.user) throw new ScenarioFailure(`"${name}" is not a person.`);
    return (await this.records.read(OPERATOR, (reader) =>
      getRecord(reader, entity, id, { fields: ['name', 'email', 'roles', 'active'] }),
    )) as never;
  }

  private async actor(name: string | undefined): Promise<Actor> {
    if (name === undefined || name === PUBLIC) return name ? ANONYMOUS : OPERATOR;
    const person = await this.person(name);
    if (!person.active) throw new Refusal('UNAUTHENTICATED', `${person.name} has been deactivated.`);
    return actorFor(person);
  }

  private async perform(step: ScenarioStep): Promise<unknown> {
    const { records, fixtures } = this;
    const { verb, subject, keys } = step;
    if (verb === 'at' || verb === 'wait')
      return this.moveClock(
        verb === 'at' ? subject : `+${subject}`,
        verb === 'at' ? this.start : fixtures.clock,
      );
    if (verb === 'notices') {
      const recipient = actorFor(await this.person(subject));
      return (
        await records.read(recipient, (reader) => listNotices(reader, EVERYTHING), { at: fixtures.clock })
      ).reverse();
    }
    if (verb === 'sent') {
      const { name } = this.named(records.app.webhooks, subject, 'webhook');
      const deliveries = (await this.instance.jobs.outbox.list(undefined, EVERYTHING)).reverse();
      return deliveries
        .filter(({ kind, target }) => kind === 'webhook' && target === name)
        .map(({ body }) => JSON.parse(body) as unknown);
    }

    const actor = await this.actor(keys.by?.text());
    const read = <T>(work: (reader: Reader) => Promise<T>): Promise<T> =>
      records.read(actor, work, { at: fixtures.clock });
    if (verb === 'call') {
      this.named(records.app.queries, subject, 'named query');
      return read((reader) =>
        answerQuery(reader, subject, (inputs) => fixtures.body(keys.input?.plain(), inputs)),
      );
    }
    if (verb === 'list' || verb === 'choices') {
      const { entity, request } = this.listing(step);
      return this.seen(
        step,
        actor,
        entity,
        (
          await read((reader) =>
            listRecords(reader, entity, { ...request, limit: records.limits.pageRecords }),
          )
        ).items,
      );
    }

    const { entity, id } =
      verb === 'create'
        ? { entity: this.named(records.app.entities, subject, 'entity'), id: '' }
        : fixtures.record(keys.record?.text() ?? subject);
    if (verb === 'history')
      return (await read((reader) => historyOf(reader, entity, id, { limit: records.limits.pageRecords })))
        .items;
    if (verb === 'read')
      return this.seen(step, actor, entity, await read((reader) => getRecord(reader, entity, id)));
    const options = { ...this.options, at: fixtures.clock, confirm: keys.confirm?.scalar === true };
    const written = await records.write(
      actor,
      async (writer) => (await this.write(writer, step, entity, id)) ?? id,
      options,
    );
    return verb === 'delete'
      ? null
      : this.seen(
          step,
          actor,
          entity,
          (await read((reader) => findRecord(reader, entity, written))) ?? { id: written },
        );
  }

  private write(
    writer: Writer,
    { verb, subject, keys }: ScenarioStep,
    entity: Entity,
    id: string,
  ): Promise<string | void> {
    if (verb === 'delete' || verb === 'restore') return writer[verb](entity, id);
    if (verb !== 'run') {
      const body = this.fixtures.body(keys.values?.plain(), entity);
      return verb === 'create' ? writer.create(entity, body) : writer.update(entity, id, body);
    }
    const action = this.named(entity.actions, subject, `action of ${entity.name} named`);
    if (!isForPeople(action))
      throw new ScenarioFailure(`"${subject}" is a trigger or a timer. Cause its event, or move the clock.`);
    return writer.run(entity, id, action, this.fixtures.body(keys.input?.plain(), action.input));
  }

  private listing({ verb, subject, keys }: ScenarioStep): { entity: Entity; request: ListRequest } {
    const [entityName = '', member = '', input] = subject.split('.');
    const entity = this.named(this.records.app.entities, verb === 'list' ? subject : entityName, 'entity');
    if (verb === 'list') {
      const sort = keys.sort?.items().flatMap((item) => item.text()?.split(',') ?? []);
      return {
        entity,
        request: {
          filter: this.fixtures.withIds(keys.filter?.text() ?? ''),
          search: keys.search?.text(),
          sort,
        },
      };
    }
    const ref = input
      ? this.named(this.named(entity.actions, member, 'action').input, input, 'input')
      : this.named(entity.fields, member, 'field');
    if (!ref.target) throw new ScenarioFailure(`"${subject}" is not a ref.`);
    const record = keys.record && this.fixtures.record(keys.record.text() ?? '').id;
    return {
      entity: ref.target,
      request: {
        for: subject,
        record,
        with: JSON.stringify(this.fixtures.body(keys.values?.plain(), entity)),
      },
    };
  }

  /** Names what a step gave, and tells the observer which grants let its person see that. */
  private async seen<T extends RecordJson | RecordJson[]>(
    { keys }: ScenarioStep,
    actor: Actor,
    entity: Entity,
    result: T,
  ): Promise<T> {
    const ids = [result].flat().map(({ id }) => id);
    const name = keys.as?.text();
    if (name && !ids[0])
      throw new ScenarioFailure(`The list is empty, so there is nothing to name "${name}".`);
    if (name) this.fixtures.name(name, entity, ids[0]!);
    for (const hidden of keys.hidden?.items() ?? [])
      this.named(new Map<string, object>([...entity.fields, ...entity.lists]), hidden.text() ?? '', 'field');
    const { observer } = this.options;
    if (observer)
      observer.granted(
        await this.records.read(actor, (reader) => readGrantsHolding(reader, entity, ids), {
          at: this.fixtures.clock,
        }),
      );
    return result;
  }

  /** Advances the clock, and runs each timer at each of its ticks on the way, in order, as a server would. */
  private async moveClock(text: string, from: Date): Promise<void> {
    const { records, fixtures } = this;
    const moment = readMoment(text, from, records.app.timezone);
    if (!moment)
      throw new ScenarioFailure(`"${text}" is not a time. Write it like 2026-03-02 14:30, or +3 days.`);
    const end = new Date(moment.epochMilliseconds);
    if (this.hasBegun && end < fixtures.clock)
      throw new ScenarioFailure(`The clock cannot go back from ${fixtures.clock.toISOString()}.`);
    const ticks = (this.hasBegun ? timersOf(records.app) : []).flatMap((timer) => {
      const times: Date[] = [];
      for (
        let at = nextTick(records.app, timer, fixtures.clock);
        at && at <= end;
        at = nextTick(records.app, timer, at)
      ) {
        if (times.length === TICKS_PER_MOVE) return [...times, end].map((time) => ({ timer, at: time }));
        times.push(at);
      }
      return times.map((at) => ({ timer, at }));
    });
    for (const { timer, at } of ticks.sort((a, b) => a.at.getTime() - b.at.getTime())) {
      const { refusals } = await runTimer(records, timer, { ...this.options, at });
      for (const { message } of refusals)
        this.skipped.add(`earlier, the timer ${timerName(timer)} skipped a record: ${message}`);
    }
    fixtures.clock = end;
  }
}
