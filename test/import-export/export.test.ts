import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, it, onTestFinished } from 'vitest';
import { fromBufferPromise } from 'yauzl';
import { text } from 'node:stream/consumers';
import { lines } from '../sheets/infer.ts';
import { definition, startApp, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { allRecords, contentOf, exported, importing } from './support.ts';

const APP = definition(`
entities:
  thing:
    fields:
      note: { type: longtext, label: "=Note" }
      other: { type: text, label: "2024", default: usual }
      count: { type: integer, label: Same }
      amount: { type: decimal, scale: 3, label: Same }
      share: { type: decimal, unit: "%" }
      done: boolean
      day: date
      clock: time
      at: datetime
      pick: { type: choice, values: ["NA", "none", "-", "007", "NULL"] }
      picks: { type: choice, multiple: true, values: ["a;b", "c, d", e, "+f"] }
      phone: phone
      parent: { type: ref, to: thing }
  team:
    key: code
    fields:
      code: { type: text, unique: true }
      name: text
  person:
    fields:
      name: text
      pay: integer
      team: { type: ref, to: team }
  tick:
    fields:
      count: integer
  letter:
    fields:
      subject: text
      scan: file
      pages: { type: file, multiple: true }
screens:
  rich: { type: table, entity: person, where: pay > 15 }
roles:
  peer:
    grants:
      - { entity: person, can: [read], where: name != 'Cy', except: [pay] }
      - { entity: team, can: [read], where: code == 'A' }
`);

const maybe = (arbitrary) => fc.option(arbitrary, { freq: 4 });
const TEXT = fc.oneof(
  fc.string({ unit: fc.constantFrom(...'=+-@\'", ;|\t\r\n\x01\x1b<&é😀1aN', '_x000D_'), maxLength: 6 }),
  fc.constantFrom('NULL', '#N/A', 'NA', "'=1", 'Total', '* note', 'sep=;', '007', '1.0', 'Source: x'),
);
const instants = (min: string, max: string) =>
  fc.date({ min: new Date(min), max: new Date(max), noInvalidDate: true }).map((date) => date.toISOString());
const INSTANT = fc.oneof(
  instants('0001-01-02Z', '9999-12-30Z'),
  instants('1880-01-01Z', '2030-01-01Z'),
  instants('2024-10-27T00:00Z', '2024-10-27T02:00Z'),
);
const THING = fc.record({
  note: maybe(TEXT),
  other: maybe(TEXT),
  count: maybe(fc.maxSafeInteger()),
  amount: maybe(
    fc
      .tuple(
        fc.oneof(fc.integer({ min: -999, max: 999 }), fc.bigInt({ min: 0n, max: 10n ** 15n - 1n })),
        fc.nat(999),
      )
      .map((parts) => parts.join('.')),
  ),
  share: maybe(fc.nat(100).map(String)),
  done: maybe(fc.boolean()),
  day: maybe(INSTANT.map((iso) => iso.slice(0, 10))),
  clock: maybe(INSTANT.map((iso) => iso.slice(11, 19))),
  at: maybe(INSTANT),
  pick: maybe(fc.constantFrom('NA', 'none', '-', '007', 'NULL')),
  picks: fc.subarray(['a;b', 'c, d', 'e', '+f']),
  phone: maybe(fc.constant('+44 20 7946 0000')),
});

async function sheetXml(workbook: Buffer) {
  const zip = await fromBufferPromise(workbook);
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.endsWith('sheet1.xml')) return text(await zip.openReadStreamPromise(entry));
  }
}

onBothDatabases('export', (kind) => {
  const app = useApp(kind, APP);
  const csv = async (client, entity, query) =>
    (await exported(client, entity, query)).toString().slice(1).trim().split('\r\n');

  it('gives the same records when it is imported, and no cell that would run', async () => {
    const bodies = [
      ...fc.sample(THING, { seed: 3, numRuns: 400 }),
      { other: null },
      { other: null, note: '* the last row' },
    ];
    const requests = bodies.map((body) => ({ method: 'POST', path: '/api/records/thing', body }));
    const { responses } = ok(await app.admin.post('/batch', { requests }));
    await app.admin.update('thing', responses[0].body.id, { parent: responses[300].body.id });
    const before = contentOf(await allRecords(app.admin, 'thing'));

    for (const format of ['csv', 'xlsx', 'json']) {
      const [file, name] = [await exported(app.admin, 'thing', { format }), `things.${format}`];
      const copy = await startApp(kind, APP);
      onTestFinished(() => copy.stop());
      expect((await importing(copy.admin, 'thing', file, { name })).refused).toEqual([]);
      expect(contentOf(await allRecords(copy.admin, 'thing'))).toEqual(before);
      expect(await importing(app.admin, 'thing', file, { name, match: 'id' })).toMatchObject({
        unchanged: bodies.length,
      });
    }

    const cells = Papa.parse((await exported(app.admin, 'thing')).toString()).data.flat();
    expect(cells.filter((cell) => /^\s*[=+\-@]|^[\t\r]/.test(cell) && !/^-[\d.]+$/.test(cell))).toEqual([]);
    const xml = await sheetXml(await exported(app.admin, 'thing', { format: 'xlsx' }));
    expect(xml).toContain('t="inlineStr"><is><t xml:space="preserve">=Note</t>');
    expect(xml).not.toContain('<f>');
  });

  it("gives a view's rows and columns, as far as the caller may read them", async () => {
    await importing(app.admin, 'team', 'Code,Name\nA,Reds\nB,Blues\n,Greens\n');
    await importing(app.admin, 'person', 'Name,Pay,Team\nAnn,10,A\nBo,20,B\nCy,30,\n');
    const [, blues] = await app.admin.list('team');
    expect(
      await csv(app.admin, 'person', { screen: 'rich', sort: '-pay', fields: 'name,team,team.name' }),
    ).toEqual(['Name,Team,Team / Name', 'Cy,,', 'Bo,B,Blues']);
    expect(await csv(app.admin, 'person', { search: 'ann', filter: 'pay < 50', fields: 'pay' })).toEqual([
      'Pay',
      '10',
    ]);

    const peer = await app.person(['peer']);
    expect(await csv(peer, 'person', { fields: 'name,pay,team,team.name' })).toEqual([
      'Name,Team,Team / Name',
      'Ann,A,Reds',
      `Bo,${blues.id},`,
    ]);
    expect(await csv(peer, 'person', { filter: 'pay > 0' })).toEqual(['Name,Team,Record ID']);
    expect(await allRecords(peer, 'person')).toEqual(await peer.list('person'));
    expect(await sheetXml(await exported(peer, 'person', { format: 'xlsx' }))).not.toMatch(/Cy|Pay|>20</);
    expect(outcome(await peer.get('/export/thing'))).toBe('403 FORBIDDEN');
    expect(outcome(await app.anonymous.get('/export/person'))).toBe('401 UNAUTHENTICATED');
  });

  it('gives files by name, or whole in JSON, and an import leaves them out', async () => {
    const send = async (name: string) =>
      ok(await app.admin.post(`/files?name=${name}`, 'text', { 'content-type': 'text/plain' }), 201);
    const [scan, ...pages] = [await send('=scan.txt'), await send('a.txt'), await send('b.txt')];
    await app.admin.create('letter', { subject: 'Lease', scan, pages });
    await app.admin.create('letter', { subject: 'Bare' });
    expect(await csv(app.admin, 'letter', { fields: 'subject,scan,pages' })).toEqual([
      'Subject,Scan,Pages',
      `Lease,'=scan.txt,"a.txt; b.txt"`,
      'Bare,,',
    ]);
    for (const format of ['xlsx', 'json']) {
      const file = await exported(app.admin, 'letter', { format });
      expect(
        await importing(app.admin, 'letter', file, { name: `letters.${format}`, match: 'id' }),
      ).toMatchObject({
        unchanged: 2,
        notices: expect.arrayContaining([expect.stringMatching(/^scan: Left out, as files are attached/i)]),
      });
    }
    expect((await allRecords(app.admin, 'letter'))[0]).toMatchObject({ scan, pages });
  });

  it('goes on past a page, in order', async () => {
    await importing(app.admin, 'tick', lines('Count', 2500, String));
    const counts = Array.from({ length: 2500 }, (_, index) => String(index + 1));
    expect(await csv(app.admin, 'tick', { fields: 'count' })).toEqual(['Count', ...counts]);
    expect(await csv(app.admin, 'tick', { fields: 'count', sort: '-count' })).toEqual([
      'Count',
      ...counts.toReversed(),
    ]);
  });

  it('refuses before it sends anything', async () => {
    for (const query of [
      { format: 'pdf' },
      { filter: 'nope > 1' },
      { fields: 'nope' },
      { format: 'json', sort: 'nope' },
    ]) {
      expect(outcome(await app.admin.get('/export/person', query))).toBe('400 BAD_REQUEST');
    }
    await app.admin.create('team', { name: 'x'.repeat(40_000) });
    expect((await app.admin.get('/export/team', { format: 'xlsx' })).body.detail).toContain(
      'Export as CSV or JSON',
    );
  });
});
