import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { definition } from '../support/app.ts';
import { ok, type Client } from '../support/client.ts';
import { query, type Place } from '../support/deployment.ts';
import { allRecords, importing } from '../import-export/support.ts';
import { batch } from '../workflows/support.ts';

export const LEDGER = definition(`
entities:
  account:
    fields: { balance: { type: integer, default: 0 } }
  entry:
    fields: { tag: text, account: { type: ref, to: account }, amount: integer }
  order:
    fields: { tag: text, number: sequence, scan: file }
  line:
    fields: { order: { type: ref, to: order, owned: true, inverse: lines }, tag: text }
  reading:
    fields: { tag: text, position: integer }
workflows:
  account:
    pay:
      input: { to: { type: ref, to: account }, amount: integer, tag: text }
      do:
        - set: { balance: balance - input.amount }
        - { create: entry, values: { tag: input.tag, account: self, amount: 0 - input.amount } }
        - { update: input.to, values: { balance: it.balance + input.amount } }
        - { create: entry, values: { tag: input.tag, account: input.to, amount: input.amount } }
        - { notify: me, message: '{input.tag}' }
`);

const ENTITIES = ['account', 'entry', 'order', 'line', 'reading'];
const IMPORTED_ROWS = 60;

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));
const scanOf = (tag: string) => `${tag}\n`.repeat(1000);

interface Kind {
  /** What it leaves that bears its tag. */
  whole: Record<string, number>;
  write(client: Client, tag: string, accounts: string[], number: number): Promise<unknown>;
}

const KINDS: Record<string, Kind> = {
  order: {
    whole: { order: 1, line: 3 },
    write: (client, tag) => client.create('order', { tag, lines: times(3, () => ({ tag })) }),
  },
  attachment: {
    whole: { order: 1 },
    write: async (client, tag) =>
      client.create('order', { tag, scan: ok(await client.post('/files?name=scan.txt', scanOf(tag)), 201) }),
  },
  batch: {
    whole: { reading: 4 },
    write: async (client, tag) =>
      ok(await batch(client, ...times(4, (position) => ['POST', '/api/records/reading', { tag, position }]))),
  },
  action: {
    whole: { entry: 2, notice: 1 },
    write: (client, tag, accounts, amount) =>
      client.run('account', accounts[amount % 3]!, 'pay', { to: accounts[(amount + 1) % 3], amount, tag }),
  },
  import: {
    whole: { reading: IMPORTED_ROWS },
    async write(client, tag) {
      const rows = times(IMPORTED_ROWS, (position) => `${tag},${position}\n`);
      expect(await importing(client, 'reading', `tag,position\n${rows.join('')}`)).toMatchObject({
        saved: true,
      });
    },
  },
};

export const KINDS_OF_WRITE = Object.keys(KINDS);

export interface Write {
  tag: string;
  kind: string;
  acknowledged: boolean;
}

/** Writes of every kind, each with a tag of its own, and a record of what was answered. */
export class Ledger {
  readonly writes: Write[] = [];

  private constructor(private readonly accounts: string[]) {}

  static async open(admin: Client) {
    return new Ledger(await Promise.all(times(3, async () => (await admin.create('account')).id)));
  }

  acknowledged() {
    return this.writes.filter((write) => write.acknowledged);
  }

  async write(client: Client, kind: string) {
    const write = { tag: `${kind}-${this.writes.length}`, kind, acknowledged: false };
    await KINDS[kind]!.write(client, write.tag, this.accounts, this.writes.push(write));
    write.acknowledged = true;
  }

  /** One writer for each kind. A failure is an error unless it comes after `stop`, or the refusal gives the `excuse`. */
  keepWriting(client: Client, excuse?: string) {
    const tolerated = ({ message, actual }) => excuse && JSON.stringify([message, actual]).includes(excuse);
    let isStopped = false;
    const waiting = new Map<string, () => void>();
    const ended = Promise.all(
      KINDS_OF_WRITE.map(async (kind) => {
        while (!isStopped)
          await this.write(client, kind).then(
            () => waiting.get(kind)?.(),
            (error) => isStopped || (tolerated(error) ? sleep(20) : Promise.reject(error)),
          );
      }),
    );
    const next = (kind: string) =>
      Promise.race([ended, new Promise<void>((hear) => waiting.set(kind, hear))]);
    return {
      /** Resolves when the next write of this kind is acknowledged. */
      next,
      nextOfEach: () => Promise.all(KINDS_OF_WRITE.map(next)),
      stop: () => ((isStopped = true), ended),
    };
  }

  /** Each `promised` write must be there whole, and any other whole or not at all. It gives those that are not there. */
  async verify(admin: Client, place: Place, promised = this.acknowledged()) {
    const records = Object.fromEntries(
      await Promise.all(ENTITIES.map(async (entity) => [entity, await allRecords(admin, entity)])),
    );
    const notice = await query(place, 'SELECT message AS tag FROM _notices');
    const found = new Map<string, Record<string, number>>();
    for (const [entity, rows] of Object.entries({ ...records, account: [], notice }))
      for (const { tag } of rows)
        found.set(tag, { ...found.get(tag), [entity]: (found.get(tag)?.[entity] ?? 0) + 1 });

    expect(
      promised.filter(({ tag }) => !found.has(tag)),
      'acknowledged and lost',
    ).toEqual([]);
    const present = this.writes.filter(({ tag }) => found.has(tag));
    expect(Object.fromEntries(found), 'saved in part').toEqual(
      Object.fromEntries(present.map(({ tag, kind }) => [tag, KINDS[kind]!.whole])),
    );

    for (const { id, balance, version } of records.account) {
      const entries = records.entry.filter(({ account }) => account === id);
      expect({ balance, version }).toEqual({
        balance: entries.reduce((sum, { amount }) => sum + amount, 0),
        version: entries.length + 1,
      });
    }
    expect(records.order.map(({ number }) => Number(number)).sort((a, b) => a - b)).toEqual(
      times(records.order.length, (index) => index + 1),
    );
    for (const { tag, scan } of records.order.filter(({ tag }) => tag.startsWith('attachment')))
      expect((await admin.get(`/files/${scan.id}`)).text === scanOf(tag), `the file of ${tag}`).toBe(true);

    const history = await query(
      place,
      `SELECT record_id, version FROM _history WHERE entity IN ('${ENTITIES.join("', '")}')`,
    );
    const versions = ENTITIES.flatMap((entity) => records[entity]).flatMap(({ id, version }) =>
      times(version, (index) => `${id} ${index + 1}`),
    );
    expect(history.map((entry) => `${entry.record_id} ${entry.version}`).sort(), 'history').toEqual(
      versions.sort(),
    );
    return this.writes.filter(({ tag }) => !found.has(tag));
  }
}
