import { expect, it } from 'vitest';
import { folderOf } from '../sheets/files.ts';
import { ok } from '../support/client.ts';
import { appFrom, exported, importing, resultOf, upload } from './support.ts';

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

it('loads the cells without a match as they were mended', async () => {
  const mends = [
    { text: 'Ann Le', action: 'use' as const, record: '3' },
    { text: 'nobody', action: 'empty' as const },
  ];
  const files = {
    'staff.csv': 'id,First name,Last name\n1,Bo,Ek\n2,Ann,Lee\n',
    'tasks.csv': 'Task,Who\nCall,Ann Le\nPack,Bo Ek\nSort,nobody\nShip,Di van Ng\nBill,di van ng\n',
  };
  const { editor } = await appFrom('SQLite', [folderOf(files)], 'UTC', {
    tables: { 1: { columns: { 1: { link: { table: 0, column: 3 }, mends, rest: 'add' } } } },
  });
  const tasks = await editor.list('task', { expand: 'who' });
  expect(tasks.map(({ who }) => who?.name)).toEqual([
    'Ann Lee',
    'Bo Ek',
    undefined,
    'Di van Ng',
    'Di van Ng',
  ]);
  expect(await editor.list('staff', { sort: 'source_id' })).toMatchObject([
    { source_id: 1 },
    { source_id: 2 },
    { source_id: 3, first_name: 'Di van', last_name: 'Ng' },
  ]);
});

it.each([
  [
    'a program',
    ['customerID,companyName,FAX_NO', 'orderID,customerID,shipVia,pH,record_id'],
    ['Order ID', 'Customer', 'Ship via', 'pH', 'record_id'],
    ['order_id', 'customer', 'ship_via', 'p_h', 'record_id'],
  ],
  [
    'Japanese',
    ['顧客番号,会社名,メモ', '注文番号,顧客番号,しなもの,メモ,備考'],
    ['注文番号', '顧客番号', 'しなもの', 'メモ', '備考'],
    ['zhu_wen_fan_hao', 'gu_ke', 'shinamono', 'memo', 'bei_kao'],
  ],
  [
    'Russian',
    ['Код клиента,Название,Город', 'Номер заказа,Код клиента,товар,адрес_доставки,Примечание'],
    ['Номер заказа', 'Код клиента', 'Товар', 'Адрес доставки', 'Примечание'],
    ['nomer_zakaza', 'klienta', 'tovar', 'adres_dostavki', 'primechanie'],
  ],
  [
    'Arabic',
    ['رقم العميل,الاسم,المدينة', 'رقم الطلب,رقم العميل,المنتج,العنوان,ملاحظات'],
    ['رقم الطلب', 'رقم العميل', 'المنتج', 'العنوان', 'ملاحظات'],
    ['rqm_ltlb', 'lmyl', 'lmntj', 'lnwn', 'mlhdht'],
  ],
])('labels and names the headers of %s, and finds their columns again', async (_, headers, labels, names) => {
  const orders = `${headers[1]}\nA-1,K-1,Tea,Leeds,x\nA-2,K-2,Jam,York,y\nA-3,K-1,Oil,Hull,z\n`;
  const { editor, tables } = await appFrom('SQLite', [
    folderOf({ 'customers.csv': `${headers[0]}\nK-1,Acme,a\nK-2,Bolt,b\n`, 'orders.csv': orders }),
  ]);
  expect(tables[1].columns.map(({ label }) => label)).toEqual(labels);
  expect(tables[1].columns.map(({ field }) => field)).toEqual(names);
  for (const file of [orders, await exported(editor, 'order')]) {
    const { columns } = await resultOf(editor, '/import/order/preview', {
      upload: await upload(editor, 'again.csv', file),
    });
    expect(columns.map(({ field }) => field)).toEqual(expect.arrayContaining(names));
    expect(await importing(editor, 'order', file, { match: names[0] })).toMatchObject({ unchanged: 3 });
  }
});
