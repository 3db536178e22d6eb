import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { definition, startApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { ninefold } from '../support/command.ts';
import { scratchFolder } from '../support/databases.ts';
import { emptyPlace, withInstance } from '../support/deployment.ts';
import { itemsAt } from '../workflows/support.ts';

const SOURCE = definition('entities: { order: { fields: { scan: file } } }');

async function appWithFiles(contents: string[], environment = {}) {
  const app = await startApp('SQLite', SOURCE, environment);
  onTestFinished(() => app.stop());
  const ids: string[] = [];
  for (const content of contents) {
    const scan = ok(await app.admin.post('/files?name=scan.txt', content), 201);
    ids.push((await app.admin.create('order', { scan })).scan.id);
  }
  const lose = (id: string) => rmSync(join(app.instance.folder, 'data', 'files', id.slice(-2), id));
  return { ...app, ids, lose };
}

const restoredText = (file: string, id: string) =>
  withInstance(emptyPlace('SQLite'), async ({ backups, files }) => {
    await backups.restore(file, false);
    return String(await buffer(await files.store.get(id)));
  });

/** A bucket that drops the connections for which `drops` gives a moment. */
async function flakyBucket() {
  const objects = new Map<string, Buffer>();
  const drops: ('at once' | 'midway' | null)[] = [];
  const server = createServer(async (request, response) => {
    const [drop, body] = [drops.shift(), await buffer(request)];
    if (drop === 'at once') return request.socket.resetAndDestroy();
    if (request.method === 'PUT') return (objects.set(request.url!, body), response.end());
    const from = Number(/\d+/.exec(request.headers.range ?? '0')![0]);
    const rest = objects.get(request.url!)!.subarray(from);
    response.writeHead(from > 0 ? 206 : 200, { 'content-length': rest.length });
    if (!drop) return response.end(rest);
    response.write(rest.subarray(0, 1000), () => setTimeout(() => request.socket.resetAndDestroy(), 50));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const environment = {
    NINEFOLD_S3_URL: `http://127.0.0.1:${server.address().port}/bucket`,
    NINEFOLD_S3_ACCESS_KEY_ID: 'key',
    NINEFOLD_S3_SECRET_ACCESS_KEY: 'secret',
  };
  return { drops, environment };
}

describe('a backup', () => {
  it('is made without a lost file, and names it', async () => {
    const { instance, ids, lose } = await appWithFiles(['lost', 'kept']);
    lose(ids[0]!);
    const out = join(scratchFolder(), 'app.zip');
    const { status, stdout, stderr } = await ninefold(['backup', instance.folder, '--out', out, '--json']);
    expect([status, JSON.parse(stdout).missing_files]).toEqual([0, [ids[0]]]);
    expect(stderr).toContain(ids[0]);
    expect(await restoredText(out, ids[1]!)).toBe('kept');
  });

  it('on the schedule tells the admins of a lost file once, and keeps its last copy', async () => {
    const { instance, admin, ids, lose } = await appWithFiles(['lost'], { NINEFOLD_BACKUP_KEEP: '1' });
    async function on(day: number) {
      await instance.backupSchedule.runDue(await instance.definitions.current(), new Date(2090, 0, day));
      await instance.backupSchedule.idle();
      return (await instance.backups.folder.list())[0]?.path;
    }
    await on(1);
    const made = [await on(2), await on(3)];
    lose(ids[0]!);
    made.push(await on(4), await on(5));
    expect(made.map(existsSync)).toEqual([false, true, false, true]);
    expect(await restoredText(made[1]!, ids[0]!)).toBe('lost');
    expect(await itemsAt(admin, '/notices')).toMatchObject([
      { message: expect.stringContaining('without 1 uploaded file') },
    ]);
  });

  it('outlasts connections to the bucket that are reset, before or during a file', async () => {
    const { drops, environment } = await flakyBucket();
    const content = Array.from({ length: 2000 }, (_, line) => line).join('\n');
    drops.push('at once');
    const { instance, ids } = await appWithFiles([content], environment);
    const out = join(scratchFolder(), 'app.zip');
    drops.push('at once', 'midway', 'at once', 'midway');
    expect(await instance.backups.write(out)).toEqual([]);
    expect([drops, await restoredText(out, ids[0]!)]).toEqual([[], content]);

    drops.push('midway', ...Array(4).fill('at once'));
    await expect(instance.backups.write(out)).rejects.toThrow('The file store cannot be reached');
  });
});
