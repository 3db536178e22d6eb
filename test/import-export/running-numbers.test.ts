import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderOf } from '../sheets/files.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { appFrom, importing } from './support.ts';

onBothDatabases('an inferred key', (kind) => {
  it('never gives a number twice, so a deleted record can be restored', async () => {
    const folder = folderOf({ 'orders.csv': 'Order ID,Item\n101,Rope\n102,Hook\n103,Net\n' });
    const { editor, source } = await appFrom(kind, [join(folder, 'orders.csv')]);
    // Ninefold 0.1.0 wrote the same, so its apps behave alike.
    expect(source).toContain('initial: "coalesce(db.order.max(r, r.order_id), 0) + 1"');
    const [, , last] = await editor.list('order');
    const remove = async ({ id }) => ok(await editor.send('DELETE', `/records/order/${id}`), 204);

    await remove(last);
    const added = await editor.create('order', { item: 'Oar' });
    expect(added.order_id).toBe(104);
    await remove(added);
    await importing(editor, 'order', 'Item\nSail\nMast\n');
    for (const { id } of [last, added]) ok(await editor.post(`/records/order/${id}/restore`));
    const orders = await editor.list('order');
    expect(orders.map(({ order_id }) => order_id)).toEqual([101, 102, 103, 104, 105, 106]);

    await editor.update('order', orders.at(-1).id, { order_id: 7 });
    ok(await editor.post('/records/order?dry_run=true', { item: 'Tried' }), 201);
    expect((await editor.create('order', { item: 'Flag' })).order_id).toBe(107);
  });
});
