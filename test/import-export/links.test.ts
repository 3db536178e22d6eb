import { expect, it } from 'vitest';
import { folderOf } from '../sheets/files.ts';
import { ok } from '../support/client.ts';
import { appFrom, importing } from './support.ts';

it('links by a full name, and by one that is typed in another case', async () => {
  const { editor, tables } = await appFrom('SQLite', [
    folderOf({
      'staff.csv':
        'First name,Last name,Manager,Team\nBo,Ek,Ann Lee,sales\nAnn,Lee,,Sales\nCy,Lee,bo ek,Admin.\n',
      'teams.csv': 'Name,Floor\nSales,1\nAdmin,2\n',
    }),
  ]);
  expect(tables[0].notices).toContain('Manager: The link takes "bo ek" for "Bo Ek".');
  await importing(editor, 'staff', 'First name,Last name,Manager\nDi,Ng,Cy Lee\n');
  const staff = await editor.list('staff', { expand: 'manager,team' });
  expect(staff.map(({ name, manager, team }) => [name, manager?.name, team?.name])).toEqual([
    ['Bo Ek', 'Ann Lee', 'Sales'],
    ['Ann Lee', undefined, 'Sales'],
    ['Cy Lee', 'Bo Ek', 'Admin'],
    ['Di Ng', 'Cy Lee', undefined],
  ]);
});

it('starts a record that has lines with one entry in its history', async () => {
  const { editor } = await appFrom('SQLite', [
    folderOf({
      'orders.csv': 'id,Name\n1,First\n2,Second\n',
      'order_lines.csv': 'order_id,Item\n1,Tea\n1,Jam\n2,Tea\n',
    }),
  ]);
  const [{ id }] = await editor.list('order');
  expect(ok(await editor.get(`/records/order/${id}`))).toMatchObject({
    version: 1,
    lines: [{ item: 'Tea' }, { item: 'Jam' }],
  });
  expect(ok(await editor.get(`/records/order/${id}/history`)).items).toMatchObject([{ kind: 'create' }]);
});
