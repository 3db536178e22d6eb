import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { ok, outcome, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const APP = definition(`
entities:
  post:
    fields:
      name: text
      owner: { type: ref, to: user, initial: me }
      photo: { type: file, accept: image/*, max_size: 1 KB }
      papers: { type: file, multiple: true, max_size: 2 KB }
      contract: { type: file, accept: [pdf], max_size: 2 KB, readonly: true }
      paper_count: { type: integer, formula: papers.size() }
  entry:
    fields:
      cv: { type: file, accept: .pdf, required: true }
workflows:
  post:
    sign: { input: { scan: { type: file, required: true, max_size: 2 KB } }, do: [{ set: { contract: input.scan } }] }
roles:
  author:
    grants:
      - { entity: post, can: [read, create, update, delete, sign], where: owner == me }
  reader:
    grants:
      - { entity: post, can: [read], except: [papers] }
  public:
    grants:
      - { entity: entry, can: [create] }
`);

const send = (who: Client, name: string, bytes: string | Uint8Array = 'content') =>
  who.post(`/files?name=${encodeURIComponent(name)}`, bytes, { 'content-type': 'text/html' });
const upload = async (who: Client, name: string, bytes?: string) => ok(await send(who, name, bytes), 201);
const fetching = async (who: Client, file: { id: string }) => (await who.get(`/files/${file.id}`)).status;

onBothDatabases('files', (kind) => {
  const app = useApp(kind, APP, { NINEFOLD_MAX_UPLOAD_BYTES: '5000' });
  let ann: Client, ben: Client, reader: Client;
  beforeAll(async () => {
    [ann, ben, reader] = [
      await app.person(['author']),
      await app.person(['author']),
      await app.person(['reader']),
    ];
  });

  it('keeps a file with its record, and gives back the same bytes', async () => {
    const photo = await upload(ann, 'Größe ü.PNG', 'pixels');
    expect(photo).toEqual({ id: expect.any(String), name: 'Größe ü.PNG', size: 6, type: 'image/png' });
    const papers = [await upload(ann, 'a.txt'), await upload(ann, 'empty', '')];
    const post = await ann.create('post', { photo: photo.id, papers });
    expect(post).toMatchObject({ photo, papers, paper_count: 2, contract: null });
    expect((await ann.get(`/files/${photo.id}`)).text).toBe('pixels');
    expect(await ann.list('post', { filter: `photo != null && id == "${post.id}"` })).toHaveLength(1);
    expect((await ann.update('post', post.id, { photo, papers })).version).toBe(1);

    await ann.update('post', post.id, { photo: null, papers: [papers[1]] });
    const [latest] = await ann.history('post', post.id);
    expect(latest.changes).toEqual({
      photo: { old: photo, new: null },
      papers: { old: papers, new: [papers[1]] },
    });
  });

  it('is exactly as readable as its field', async () => {
    const [photo, paper] = [await upload(ann, 'a.png'), await upload(ann, 'b.txt')];
    const seenBy = (file: { id: string }) =>
      Promise.all([ann, ben, reader, app.anonymous].map((who) => fetching(who, file)));
    expect(await seenBy(photo)).toEqual([200, 404, 404, 404]);
    const post = await ann.create('post', { photo, papers: [paper] });
    expect(await seenBy(photo)).toEqual([200, 404, 200, 404]);
    expect(await seenBy(paper)).toEqual([200, 404, 404, 404]);
    await app.admin.update('post', post.id, { owner: ben.id });
    expect(await seenBy(paper)).toEqual([404, 200, 404, 404]);
    ok(await ben.delete(`/records/post/${post.id}`), 204);
    expect(await seenBy(photo)).toEqual([404, 404, 404, 404]);
  });

  it('lets nobody attach a file that they may not read', async () => {
    const [loose, held] = [await upload(ann, 'a.png'), await upload(ann, 'b.pdf')];
    await ann.create('post', { papers: [held] });
    const own = await ben.create('post');
    const invented = await ben.post('/records/post', { photo: 'nothing' });
    expect(outcome(invented)).toBe('422 BAD_VALUE@photo');
    expect((await ben.post('/records/post', { photo: loose })).body).toEqual(invented.body);
    expect(outcome(await ben.patch(`/records/post/${own.id}`, { papers: [held] }))).toBe(
      '422 BAD_VALUE@papers',
    );
    expect(outcome(await ben.post(`/records/post/${own.id}/actions/sign`, { scan: held }))).toBe(
      '422 BAD_VALUE@scan',
    );
  });

  it('holds every path to accept and max_size', async () => {
    const [text, large] = [await upload(ann, 'a.txt'), await upload(ann, 'a.png', 'x'.repeat(1025))];
    expect((await ann.post('/records/post', { photo: text })).body.detail).toBe(
      'Photo takes only image files.',
    );
    expect((await ann.post('/records/post', { photo: large })).body.detail).toBe(
      'Photo takes files of at most 1 KB.',
    );
    const { id } = await ann.create('post');
    expect(outcome(await ann.post(`/records/post/${id}/actions/sign`, { scan: text }))).toBe(
      '422 BAD_VALUE@contract',
    );
    const scan = await upload(ann, 'signed.pdf');
    expect((await ann.run('post', id, 'sign', { scan })).contract).toEqual(scan);
    expect(await fetching(reader, scan)).toBe(200);
  });

  it('refuses an upload that no field could take, and keeps nothing of it', async () => {
    const stored = () =>
      readdirSync(join(app.instance.folder, 'data/files'), { recursive: true }).filter(
        (path) => path.length > 2,
      );
    const before = stored();
    expect((await send(ann, 'a.txt', 'x'.repeat(3000))).status).toBe(422);
    expect(outcome(await send(ann, 'a.pdf', 'x'.repeat(5001)))).toBe('413 TOO_LARGE');
    expect((await send(reader, 'a.txt')).status).toBe(422);
    expect(outcome(await send(ann, ' '))).toBe('400 BAD_REQUEST');
    expect(stored()).toEqual(before);
  });

  it.each(['page.html', 'drawing.svg', 'code.js', 'a"\r\nb.xhtml'])(
    'never serves %j as a page or a script',
    async (name) => {
      const { headers } = await ann.get(
        `/files/${(await upload(ann, name, '<script>alert(1)</script>')).id}`,
      );
      expect(headers.get('content-type')).toBe('application/octet-stream');
      expect(headers.get('content-disposition')).toMatch(/^attachment; filename\*=UTF-8''[\w.%]+$/);
      expect(headers.get('content-security-policy')).toContain('sandbox');
      expect(headers.get('x-content-type-options')).toBe('nosniff');
    },
  );

  it('lets the public attach a file to a form, but never fetch one', async () => {
    const cv = await upload(app.anonymous, 'cv.pdf');
    expect(await fetching(app.anonymous, cv)).toBe(404);
    const { id } = await app.anonymous.create('entry', { cv });
    expect((await app.admin.read('entry', id)).cv).toEqual(cv);
    expect([await fetching(app.anonymous, cv), await fetching(app.admin, cv)]).toEqual([404, 200]);
    expect(outcome(await app.anonymous.post('/records/entry', { cv }))).toBe('422 BAD_VALUE@cv');
  });

  it('clears away uploads that no record took', async () => {
    const [loose, held] = [await upload(ann, 'a.txt'), await upload(ann, 'b.txt')];
    await ann.create('post', { papers: [held] });
    await app.instance.files.removeUnusedBefore(new Date(Date.now() + 1000).toISOString());
    expect([await fetching(ann, loose), await fetching(ann, held)]).toEqual([404, 200]);
  });
});
