import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { exported, importing } from '../import-export/support.ts';
import { ok, outcome } from '../support/client.ts';
import { ninefold } from '../support/command.ts';
import { onBothDatabases, scratchFolder, type DatabaseKind } from '../support/databases.ts';
import { emptyPlace, query, serveAt, type Place } from '../support/deployment.ts';
import { aboutOf, read, unpack } from './unpack.ts';

const VERSION = '0.1.0';
const SOURCE = read(VERSION, 'app.yaml')
  .replace('Europe/Berlin', 'Asia/Calcutta')
  .replace('contact: email', 'contact: { type: email, unique: true }');

/** The release's database, with what it would have taken and today's would not. */
async function lenientPlace(kind: DatabaseKind) {
  const place = await unpack(VERSION, kind);
  writeFileSync(join(place.folder, 'app.yaml'), SOURCE);
  for (const statement of [
    `UPDATE _definitions SET source = '${SOURCE.replaceAll("'", "''")}' WHERE revision = 2`,
    `UPDATE "order" SET contact = 'Desk@Example.com' WHERE number = 'O-0002'`,
    `UPDATE customer SET code = 'C0 ', name = ' Harbour Works ' WHERE code = 'C1'`,
    `UPDATE "order" SET customer = (SELECT id FROM customer WHERE code = 'C0 ') WHERE number = 'O-0002'`,
  ])
    await query(place, statement);
  return place;
}

onBothDatabases('what 0.1.0 stored and a stricter default would refuse', (kind) => {
  async function adminAt(place: Place) {
    const server = await serveAt(place, aboutOf(VERSION, kind).callers.admin);
    onTestFinished(() => void server.stop('SIGKILL'));
    return server.admin;
  }

  it('opens whole, and can be edited, imported again, changed and restored', async () => {
    const place = await lenientPlace(kind);
    const admin = await adminAt(place);
    const twins = { filter: "contact == 'DESK@example.com'", sort: 'number' };
    const orders = await admin.list('order', twins);
    expect(orders.map(({ contact }) => contact)).toEqual(['desk@example.com', 'Desk@Example.com']);
    const [plain, padded] = await admin.list('customer');
    expect([plain, padded]).toMatchObject([{ code: 'C0' }, { code: 'C0 ', name: ' Harbour Works ' }]);
    // It was called at 08:30 in UTC.
    const inZone =
      "called > datetime(date(called), time('13:59')) && called < datetime(date(called), time('14:01'))";
    expect(await admin.list('order', { filter: inZone })).toMatchObject([{ number: 'O-0001' }]);

    for (const [entity, fields] of [
      ['customer', 'id,code,name'],
      ['order', 'id,contact,customer'],
    ])
      for (const format of ['csv', 'xlsx']) {
        const file = await exported(admin, entity, { format, fields });
        const result = await importing(admin, entity, file, { name: `rows.${format}`, match: 'id' });
        expect(result, `${entity}.${format}`).toMatchObject({ refused: [], created: 0, updated: 0 });
      }

    for (const { id, contact } of orders) await admin.update('order', id, { contact, note: 'Edited' });
    await admin.run('order', orders[1].id, 'send');
    await importing(admin, 'customer', 'Code,Name\nC0 ,Padded\n', { match: 'code' });
    expect(await admin.list('customer', { limit: 2 })).toMatchObject([
      { name: plain.name },
      { name: 'Padded' },
    ]);
    expect((await admin.update('customer', padded.id, { name: 'Harbour' })).code).toBe('C0 ');
    await importing(admin, 'order', 'Contact,Note\nDesk@Example.com,Second\ndesk@example.com,First\n', {
      match: 'contact',
    });
    expect((await admin.list('order', twins)).map(({ note }) => note)).toEqual(['First', 'Second']);
    expect(outcome(await admin.post('/records/order', { contact: 'DESK@example.com' }))).toBe(
      '422 NOT_UNIQUE@contact',
    );

    const edit = { source: SOURCE.replace('note: longtext', 'remark: { type: longtext, was: note }') };
    const { digest } = ok(await admin.get('/definition'));
    const approved = ok(await admin.post('/definition/plan', edit));
    expect(ok(await admin.post('/definition/apply', { ...edit, digest, approved })).applied).toBe(true);

    const [file, copy] = [join(scratchFolder(), 'backup.zip'), emptyPlace(kind)];
    expect(await ninefold(['backup', place.folder, '--out', file], place)).toMatchObject({ status: 0 });
    expect(await ninefold(['restore', copy.folder, '--from', file], copy)).toMatchObject({ status: 0 });
    const restored = await adminAt(copy);
    for (const entity of ['order', 'customer'])
      expect(await restored.list(entity)).toEqual(await admin.list(entity));
  });
});
