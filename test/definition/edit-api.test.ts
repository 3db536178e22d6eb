import { accessSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { definition, load, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { listen } from '../support/events.ts';
import { after } from './edit-support.ts';

// File modes do not stop root, and a full disk cannot be had on demand.
vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, accessSync: vi.fn(fs.accessSync), writeFileSync: vi.fn(fs.writeFileSync) };
});

const SOURCE = definition(`# Tasks
entities:
  task:
    fields:
      name: text
      note: text
      kind: { type: choice, values: [007, b] }
`);
const WITHOUT_NOTE = SOURCE.replace('      note: text\n', '');

onBothDatabases('editing the definition', (kind) => {
  const app = useApp(kind, SOURCE);
  const file = () => join(app.instance.folder, 'app.yaml');
  const state = async () => ({
    text: readFileSync(file(), 'utf8'),
    ...ok(await app.admin.get('/definition')),
  });
  const apply = (request: object) => app.admin.post('/definition/apply', request);
  let task;

  async function planned(source: string) {
    const approved = ok(await app.admin.post('/definition/plan', { source }));
    return { source, approved, digest: (await state()).digest };
  }

  async function expectRefused(request: object, refusal: string) {
    const before = await state();
    expect(outcome(await apply(request))).toBe(refusal);
    expect(await state()).toEqual(before);
  }

  beforeAll(async () => void (task = await app.admin.create('task', { name: 'One', kind: '007' })));
  beforeEach(async () => {
    await app.instance.changes.apply(load(SOURCE), { allowDataLoss: true });
    writeFileSync(file(), SOURCE);
  });

  it('is for admins alone', async () => {
    const request = await planned(`${SOURCE}      due: date\n`);
    for (const [who, refusal] of [
      [app.anonymous, '401 UNAUTHENTICATED'],
      [await app.person([]), '403 FORBIDDEN'],
    ] as const) {
      const replies = await Promise.all([
        ...['', '/revisions', '/revisions/1'].map((path) => who.get(`/definition${path}`)),
        who.post('/definition/plan', { source: SOURCE }),
        who.post('/definition/apply', request),
      ]);
      expect(new Set(replies.map(outcome))).toEqual(new Set([refusal]));
    }
  });

  it('applies what the forms wrote to the file and the records, and goes back to the revision before', async () => {
    writeFileSync(file(), `\uFEFF${SOURCE}`);
    const events = await listen(app.admin);
    const request = await planned(
      after(
        SOURCE,
        { kind: 'rename_field', entity: 'task', from: 'name', to: 'subject' },
        { kind: 'rename_value', entity: 'task', field: 'kind', from: '007', to: 'agent' },
      ),
    );
    const { revision } = request.approved;
    expect(ok(await apply(request))).toMatchObject({ applied: true, kept: null, unwritten: null });
    expect(await state()).toMatchObject({ text: `\uFEFF${request.source}`, applied: request.source });
    expect(await app.admin.read('task', task.id)).toMatchObject({ subject: 'One', kind: 'agent' });
    await events.until('app');
    events.close();
    const [latest] = ok(await app.admin.get('/definition/revisions')).items;
    expect(latest).toMatchObject({ revision: revision + 1, applied_by: 'admin@example.com' });

    await app.admin.update('task', task.id, { kind: 'b' });
    const { source } = ok(await app.admin.get(`/definition/revisions/${revision}`));
    ok(await apply(await planned(source)));
    expect(await app.admin.read('task', task.id)).toMatchObject({ name: 'One' });
    expect((await state()).source).toBe(SOURCE);
    expect(outcome(await app.admin.get('/definition/revisions/999'))).toBe('404 NOT_FOUND');
    expect(outcome(await app.admin.get('/definition/revisions/x'))).toBe('400 BAD_REQUEST');
  });

  it('refuses faults and blocked plans, and changes nothing', async () => {
    const blocked = await planned(`${SOURCE}      due: { type: date, required: true }\n`);
    await expectRefused(blocked, '422 RULE_BROKEN');
    await expectRefused({ ...blocked, source: `${SOURCE}      due: dat\n` }, '422 BAD_VALUE@source');
    await expectRefused({ source: SOURCE, digest: blocked.digest }, '400 BAD_REQUEST');
  });

  it('loses only the data that was shown and accepted', async () => {
    await app.admin.update('task', task.id, { note: 'Mine' });
    const request = await planned(WITHOUT_NOTE);
    await expectRefused(request, '409 WRONG_STATE');
    await app.admin.create('task', { note: 'Written since' });
    await expectRefused({ ...request, allow_data_loss: true }, '412 STALE_VERSION');
    ok(await apply({ ...(await planned(WITHOUT_NOTE)), allow_data_loss: true }));
    expect(await state()).toMatchObject({ text: WITHOUT_NOTE, applied: WITHOUT_NOTE });
  });

  it('refuses an edit once the file or the revision has moved', async () => {
    const request = await planned(`${SOURCE}      due: date\n`);
    writeFileSync(file(), `${SOURCE}# Someone's own editor\n`);
    await expectRefused(request, '412 STALE_VERSION');
    writeFileSync(file(), SOURCE);
    await app.instance.changes.apply(load(`${SOURCE}      size: integer\n`));
    await expectRefused(request, '412 STALE_VERSION');
    await expectRefused({ ...request, digest: (await state()).digest }, '412 STALE_VERSION');
  });

  it('lets one of two edits at once through', async () => {
    const requests = [await planned(`${SOURCE}      a: date\n`), await planned(`${SOURCE}      b: date\n`)];
    const replies = await Promise.all(requests.map(apply));
    expect(replies.map(outcome).sort()).toEqual(['200', '412 STALE_VERSION']);
    const { source } = requests[replies.findIndex(({ status }) => status === 200)]!;
    expect(await state()).toMatchObject({ text: source, applied: source });
  });

  it('keeps a copy of a file that was never applied', async () => {
    writeFileSync(file(), 'half: [done');
    const { applied, kept } = ok(await apply(await planned(SOURCE)));
    expect([applied, readFileSync(kept, 'utf8'), (await state()).text]).toEqual([
      false,
      'half: [done',
      SOURCE,
    ]);
  });

  it('applies nothing where the file may not be written', async () => {
    vi.mocked(accessSync).mockImplementation(() => {
      throw new Error('EACCES');
    });
    onTestFinished(() => void vi.mocked(accessSync).mockReset());
    await expectRefused(await planned(`${SOURCE}      due: date\n`), '409 WRONG_STATE');
  });

  it('says so when writing the file fails after the change is made', async () => {
    const request = await planned(`${SOURCE}      due: date\n`);
    vi.mocked(writeFileSync).mockImplementationOnce(() => {
      throw Object.assign(new Error('ENOSPC'), { syscall: 'write' });
    });
    expect(ok(await apply(request))).toMatchObject({ applied: true, unwritten: 'ENOSPC' });
  });
});
