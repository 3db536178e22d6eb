import { expect, it } from 'vitest';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { listen } from '../support/events.ts';
import { useTasksApp } from '../support/tasks-app.ts';

onBothDatabases('comments', (kind) => {
  const { app, team } = useTasksApp(kind);

  it('keeps comments with the record, and tells those mentioned who may read it', async () => {
    const { ann, ben, lea } = team;
    const { id } = await ann.create('task', { name: 'Roof' });
    await ann.run('task', id, 'send');
    const path = `/records/task/${id}/comments`;
    const leas = await listen(lea);
    const comment = ok(
      await ann.post(path, { text: '@Lea and @Ben: <b>look</b>', mentions: [lea.id, ben.id, app.admin.id] }),
      201,
    );
    expect(comment).toMatchObject({
      by: { name: 'Ann' },
      unreached: ['Ben'],
      can: { update: true, delete: true },
    });
    expect(comment.mentions).toHaveLength(2);
    expect(await leas.until('notice')).toContain(`comment task ${id}`);
    leas.close();
    expect(ok(await lea.get('/notices')).items).toMatchObject([
      {
        message: 'Someone mentioned you on Roof: @Lea and @Ben: <b>look</b>',
        record: { entity: 'task', id },
      },
    ]);
    expect(ok(await ben.get('/notices')).items).toEqual([]);
    expect(outcome(await ben.get(path))).toBe('404 NOT_FOUND');
    expect(outcome(await ben.post(path, { text: 'Hello' }))).toBe('404 NOT_FOUND');
    expect(ok(await lea.get(path)).items).toMatchObject([
      { by: { name: null }, can: { update: false, delete: false } },
    ]);

    const one = `${path}/${comment.id}`;
    expect(outcome(await lea.send('PUT', one, { text: 'Mine now' }))).toBe('403 FORBIDDEN');
    expect(outcome(await lea.delete(one))).toBe('403 FORBIDDEN');
    const edited = ok(await ann.send('PUT', one, { text: '@Lea, please look', mentions: [lea.id] }));
    expect(edited).toMatchObject({ edited_at: expect.any(String), mentions: [{ id: lea.id, name: 'Lea' }] });
    expect(ok(await lea.get('/notices')).items).toHaveLength(1);
    expect(outcome(await ann.post(path, { text: '  ' }))).toBe('400 BAD_REQUEST');
    ok(await app.admin.delete(one), 204);
    expect(ok(await ann.get(path)).items).toEqual([]);
  });

  it('keeps comments to the roles that an entity names', async () => {
    const { ann, lea } = team;
    const path = `/records/memo/${(await app.admin.create('memo')).id}/comments`;
    ok(await lea.post(path, { text: 'Between leads' }), 201);
    expect(outcome(await ann.get(path))).toBe('403 FORBIDDEN');
  });
});
