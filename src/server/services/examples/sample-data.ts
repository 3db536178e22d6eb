import { parse } from 'yaml';
import { z } from 'zod';
import { fieldOf, type Entity } from '../../../core/definition/model.ts';
import { dateAt } from '../../../core/expression/time-functions.ts';
import { actorFor, OPERATOR, type Actor } from '../../records/actor.ts';
import type { Records } from '../../records/records.ts';
import { isBody, type Body } from '../../records/write/plan.ts';
import type { Instance } from '../instance.ts';

const DAY_MS = 24 * 60 * 60 * 1000;
const MINUTES_APART = 7;

const values = z.record(z.string(), z.unknown());
const deed = z.strictObject({
  by: z.string().optional(),
  days_ago: z.number().int().min(0),
  run: z.string().optional(),
  values: values.default({}),
});

/** `sample.yaml`: records to create, each with what then happens to it. A ref is the `name` of an earlier entry. */
const SAMPLE = z.array(
  deed
    .omit({ run: true })
    .extend({ create: z.string(), name: z.string().optional(), then: z.array(deed).default([]) }),
);

type Deed = z.infer<typeof deed>;

class SampleLoader {
  private readonly ids = new Map<string, string>();
  private readonly emails = new Map<string, string>();
  private readonly start = Date.now();
  private remaining: number;

  constructor(
    private readonly instance: Instance,
    private readonly records: Records,
    private readonly entries: z.infer<typeof SAMPLE>,
  ) {
    this.remaining = entries.reduce((count, entry) => count + 1 + entry.then.length, 0);
  }

  async load(): Promise<void> {
    for (const entry of this.entries) {
      const entity = this.records.entity(OPERATOR, entry.create);
      const id = await this.perform(entity, entry, null);
      if (entry.name) this.ids.set(entry.name, id);
      if (entry.name && entity === this.records.app.user)
        this.emails.set(entry.name, entry.values.email as string);
      for (const later of entry.then) await this.perform(entity, later, id);
    }
  }

  /** Each deed goes through the write path as its person, so sample data obeys the app and has a true history. */
  private async perform(
    entity: Entity,
    { by, days_ago, run, values }: Deed,
    id: string | null,
  ): Promise<string> {
    const actor: Actor = by
      ? actorFor(await this.instance.accounts.withEmail(this.emails.get(by) ?? by))
      : OPERATOR;
    const at = new Date(this.start - days_ago * DAY_MS - this.remaining-- * MINUTES_APART * 60_000);
    const action = run === undefined ? undefined : entity.actions.get(run);
    if (run && !action) throw new Error(`${entity.name} has no action ${run}`);
    return this.records.write(
      actor,
      async (writer) => {
        if (id === null) return writer.create(entity, this.resolved(entity, values, at));
        await (action
          ? writer.run(entity, id, action, values)
          : writer.update(entity, id, this.resolved(entity, values, at)));
        return id;
      },
      { at },
    );
  }

  /** Names become ids, and a number in a date field counts days from the deed. */
  private resolved(entity: Entity, body: Body, at: Date): Body {
    const entries = Object.entries(body).map(([name, value]): [string, unknown] => {
      const list = entity.lists.get(name);
      if (list && Array.isArray(value))
        return [name, value.filter(isBody).map((line) => this.resolved(list.via.entity, line, at))];
      const field = fieldOf(entity, name);
      if (field.target) return [name, this.ids.get(value as string) ?? value];
      if (field.type !== 'date' || typeof value !== 'number') return [name, value];
      return [name, dateAt(new Date(at.getTime() + value * DAY_MS).toISOString(), this.records.app.timezone)];
    });
    return Object.fromEntries(entries);
  }
}

export async function loadSampleData(instance: Instance, text: string): Promise<void> {
  await new SampleLoader(instance, await instance.definitions.current(), SAMPLE.parse(parse(text))).load();
}
