import { expect, it } from 'vitest';
import { annotations, formula, RECALCULATED, workbookOf } from '../sheets/files.ts';
import { lines } from '../sheets/infer.ts';
import { definition, useApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';
import { exported, importing, resultOf, upload } from './support.ts';

const APP = definition(`
entities:
  member:
    key: email
    fields:
      email: { type: email, unique: true }
      plan: text
  part:
    key: code
    title: name
    fields:
      code: { type: text, unique: true }
      name: text
      price: { type: decimal, default: 1 }
      sheet: url
  kit:
    fields:
      name: text
      within: { type: ref, to: kit }
  item:
    fields:
      kit: { type: ref, to: kit, owned: true, inverse: items }
      part: { type: ref, to: part }
      count: integer
  tag:
    fields:
      name: text
      hits: integer
rules:
  item:
    - unique: [kit, part]
roles:
  clerk:
    grants:
      - { entity: tag, can: [read, create, update], where: hits != 13 }
`);

const messages = ({ refused }) => refused.map(({ row, message }) => `${row} ${message}`);

onBothDatabases('an import that looks for records', (kind) => {
  const app = useApp(kind, APP);
  const load = (entity: string, content, options = {}) => importing(app.admin, entity, content, options);
  const partsLike = (start: string) => app.admin.list('part', { filter: `code.startsWith("${start}")` });

  it('matches in any letter case and spacing, and leaves the stored spelling', async () => {
    await load('member', 'Email,Plan\nfront@example.com,basic\n');
    expect(await load('member', 'Email,Plan\nFront@Example.com ,pro\n', { match: 'email' })).toMatchObject({
      created: 0,
      updated: 1,
    });
    expect(await app.admin.list('member')).toMatchObject([{ email: 'front@example.com', plan: 'pro' }]);

    for (const code of ['A-1', 'A-2 ', 'A Été']) await app.admin.create('part', { code });
    const result = await load('part', 'Code,Name\na-1 ,One\nA-2,Two\na\u00a0 e\u0301TÉ,Three\nA-4,Four\n', {
      match: 'code',
    });
    expect(result).toMatchObject({ created: 1, updated: 3 });
    expect((await partsLike('A')).map(({ code, name }) => `${code}=${name}`)).toEqual([
      'A-1=One',
      'A-2 =Two',
      'A Été=Three',
      'A-4=Four',
    ]);
  });

  it('prefers the exact spelling, and refuses where it cannot tell', async () => {
    await load('part', 'Code\nB-x\nB-X\n001A0000006Vm9r\n');
    expect(
      await load('part', 'Code,Name\nB-X,Upper\nB-x,Lower\n001A0000006Vm9R,Other\n', { match: 'code' }),
    ).toMatchObject({ created: 1, updated: 2 });
    expect((await partsLike('B')).map(({ name }) => name)).toEqual(['Lower', 'Upper']);
    expect(
      messages(
        await load('part', 'Code,Name\nb-x,Which\nB-new,One\nb-NEW,Two\n#REF!,Lost\n', { match: 'code' }),
      ),
    ).toEqual([
      '2 Several records have this Code, so the row cannot be matched.',
      '4 Row 3 has the same Code.',
      '5 Code has an error or a formula without a result, so the row cannot be matched.',
    ]);
  });

  it('searches past a page, and only among the records that the caller may read', async () => {
    await load(
      'tag',
      lines('Name,Hits', 1100, (n) => `Tag ${n},${n}`),
    );
    const result = await importing(await app.person(['clerk']), 'tag', 'Name,Hits\nTAG 1100,1\nTAG 13,1\n', {
      match: 'name',
    });
    expect(result).toMatchObject({ created: 1, updated: 1 });
    expect(await app.admin.list('tag', { filter: 'hits == 13' })).toMatchObject([{ name: 'Tag 13' }]);
  });

  it('keeps a value where the cell has an error or no result, and empties it where the cell is empty', async () => {
    await load(
      'part',
      lines('Code,Name,Price', 4, (n) => `C-${n},Old,${n}`),
    );
    const values = async () => (await partsLike('C')).map(({ name, price }) => `${name} ${price}`);
    const csv = 'Code,Name,Price\nC-1,#N/A,#DIV/0!\nC-2,#¡VALOR!,Err:502\nC-3,New,\nC-5,#NV,#N/A\n';
    expect((await load('part', csv, { match: 'code' })).notices.join()).toMatch(
      /Price: The record kept its value.*\(rows 2, 3\)/,
    );
    expect(await values()).toEqual(['Old 1.00', 'Old 2.00', 'New null', 'Old 4.00', 'null 1.00']);

    const sheet = [
      ['Code', 'Name', 'Price'],
      ['C-1', formula('X1'), formula('X1', 0)],
      ['C-2', formula('X1', '#N/A'), formula('X1', 0)],
      ['C-4', formula('X1', ''), 9],
    ];
    await load('part', await workbookOf({ Parts: sheet }, RECALCULATED), {
      name: 'parts.xlsx',
      match: 'code',
    });
    expect(await values()).toEqual(['Old 1.00', 'Old 2.00', 'New null', 'null 9.00', 'null 1.00']);
  });

  it("gives a field for addresses a cell's link and any other its text, and leaves out a rule", async () => {
    const sheet = [
      ['Code', 'Name', 'Sheet'],
      ['-----', '-----', '-----'],
      ['D-1', 'Relay', 'PDF'],
    ];
    const book = await workbookOf(
      { Parts: sheet },
      annotations({ B3: 'https://example.com/shop', C3: 'https://example.com/d1' }, { A3: 'Rare' }),
    );
    const { notices } = await load('part', book, { name: 'parts.xlsx' });
    expect(await partsLike('D')).toMatchObject([{ name: 'Relay', sheet: 'https://example.com/d1' }]);
    expect(notices.join('\n')).toMatch(
      /Name link: Left out.*example.com\/shop.*\nCell notes: Left out.*Code: Rare/,
    );
    const mapping = ['code', 'name', null];
    expect(await load('part', book, { name: 'parts.xlsx', mapping, match: 'code' })).toMatchObject({
      unchanged: 1,
    });
  });

  it('finds the target of a ref in any spelling, further down too, and never guesses between two', async () => {
    await load('part', 'Code,Name\nE-1,Bolt\nE-2,Nut\nE-3,Nut\n');
    await load('kit', 'Name,Within\nDrawer,the desk\nThe Desk,\n');
    const [drawer, desk] = await app.admin.list('kit');
    expect(drawer.within).toBe(desk.id);
    expect(await load('item', 'Kit,Part,Count\ndrawer ,BOLT,1\nDrawer,e-2,2\n')).toMatchObject({
      created: 2,
    });
    expect((await app.admin.list('item')).map(({ part }) => part)).toEqual(
      (await partsLike('E')).slice(0, 2).map(({ id }) => id),
    );
    expect(messages(await load('item', 'Kit,Part\nDrawer,Nut\n'))).toEqual([
      expect.stringContaining('more than one part is called "Nut"'),
    ]);
    expect(messages(await load('kit', 'Name,Within\nDrawer,Drawer\n'))).toEqual([
      expect.stringContaining('more than one kit'),
    ]);
  });

  it('matches exported lines on the pair that identifies them', async () => {
    await load('part', 'Code\nF-1\nF-2\nF-3\n');
    await load('kit', 'Name\nShelf\n');
    await load('item', 'Kit,Part,Count\nShelf,F-1,1\nShelf,F-2,2\n');
    const query = { fields: 'kit,part,count', filter: 'kit.name == "Shelf"' };
    const edited = `${(await exported(app.admin, 'item', query)).toString().replace('F-2,2', 'F-2,5')}Shelf,F-3,3\r\n`;
    const preview = await resultOf(app.admin, '/import/item/preview', {
      upload: await upload(app.admin, 'items.csv', edited),
    });
    expect(preview.match_fields).toEqual(['kit,part']);
    expect(await load('item', edited, { match: 'kit,part' })).toMatchObject({
      unchanged: 1,
      updated: 1,
      created: 1,
    });
    expect((await exported(app.admin, 'item', query)).toString()).toBe(edited);
  });
});
