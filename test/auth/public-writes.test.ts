import { expect, it } from 'vitest';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { useTasksApp } from '../support/tasks-app.ts';

onBothDatabases('writes without a sign-in', (kind) => {
  const { app, team } = useTasksApp(kind, { NINEFOLD_MAX_PUBLIC_WRITES: '4', NINEFOLD_PROXIES: '1' });

  it('limits what one address writes without signing in, batches too', async () => {
    const { ann } = team;
    const request = { method: 'POST', path: '/records/wish' };
    await app.anonymous.create('wish');
    expect(outcome(await app.anonymous.post('/batch', { requests: Array(4).fill(request) }))).toBe(
      '429 RATE_LIMITED',
    );
    ok(await app.anonymous.post('/batch', { requests: [request, request] }));
    const refused = await app.anonymous.post('/records/wish');
    expect(refused.body.detail).toMatch(/ The limit is 4\.$/);
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    ok(await app.anonymous.post('/records/wish?dry_run=true'), 201);
    await ann.create('wish');
    expect(await app.admin.list('wish')).toHaveLength(4);
    const from = async (hops: string) =>
      (await app.anonymous.post('/records/wish', {}, { 'x-forwarded-for': hops })).status;
    expect([await from('192.0.2.1'), await from('192.0.2.2, 127.0.0.1')]).toEqual([201, 429]);
  });
});
