import { beforeAll, expect, it } from 'vitest';
import { FUNCTIONS } from '../../src/core/expression/functions.ts';
import { TEXT } from '../../src/core/expression/types.ts';
import { join, sql } from '../../src/server/db/sql.ts';
import { fill, watch } from '../speed/support.ts';
import { load, useApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const appIn = (locale: string) => `format: 1
app: { name: Test, locale: ${locale} }
entities:
  place:
    fields:
      name: text
      copy: text
      note: text
      echo: { type: text, formula: name }
      kind: { type: choice, values: { shop: { label: Épicerie }, park: {} } }
      open: boolean
  visit:
    fields:
      place: { type: ref, to: place }
      route: { type: text, formula: "db.place.sort_by(p, p.name).map(p, p.name).join('|')" }
  town:
    fields: { name: text }
screens:
  places: { type: table, entity: place, sort: [name] }
  towns: { type: table, entity: town, sort: [-name] }
roles:
  guest:
    grants:
      - { entity: place, can: [read], fields: [note] }
      - { entity: place, can: [read], where: open }
`;

const CAFE = 'Cafe\u0301 Nord';
const ORDERS = {
  'en-US': `Aachen|Ängelholm|${CAFE}|Chur|écully|Essen|Évry|Gießen|Ilm|İzmir|Łódź|Lyon|Zürich|Москва|東京都港区`,
  'sv-SE': `Aachen|${CAFE}|Chur|écully|Essen|Évry|Gießen|Ilm|İzmir|Łódź|Lyon|Zürich|Ängelholm|Москва|東京都港区`,
  'cs-CZ': `Aachen|Ängelholm|${CAFE}|écully|Essen|Évry|Gießen|Chur|Ilm|İzmir|Łódź|Lyon|Zürich|Москва|東京都港区`,
  'da-DK': `${CAFE}|Chur|écully|Essen|Évry|Gießen|Ilm|İzmir|Łódź|Lyon|Zürich|Ängelholm|Aachen|Москва|東京都港区`,
  'pl-PL': `Aachen|Ängelholm|${CAFE}|Chur|écully|Essen|Évry|Gießen|Ilm|İzmir|Lyon|Łódź|Zürich|Москва|東京都港区`,
};
const NAMES = ORDERS['en-US'].split('|');
const NOTES = { Москва: 'ﾃｽﾄ ＡＢＣ１２', Essen: 'får', Lyon: 'far på' };

onBothDatabases('text in the language of the app', (kind) => {
  const app = useApp(kind, appIn('en-US'));
  const switchTo = (locale: string) => app.instance.changes.apply(load(appIn(locale)));
  const names = async (query, entity = 'place') =>
    (await app.admin.list(entity, query)).map(({ name }) => name);

  beforeAll(async () => {
    const shuffled = NAMES.map((_, index) => NAMES[(index * 7 + 3) % NAMES.length]);
    const places = await fill(app, 'place', NAMES.length, (n) => ({
      name: shuffled[n],
      copy: shuffled[n],
      note: NOTES[shuffled[n]],
      kind: shuffled[n] === 'Chur' ? 'shop' : null,
      open: shuffled[n].startsWith('É') || shuffled[n] === 'Zürich',
    }));
    await fill(app, 'visit', places.length, (n) => ({ place: places[n] }));
  });

  async function inPages(sort: string) {
    const found = [];
    let after;
    do {
      const page = ok(await app.admin.get('/records/place', { sort, limit: 4, ...(after && { after }) }));
      found.push(...page.items.map(({ name }) => name));
      after = page.next;
    } while (after);
    return found;
  }

  it.each(Object.entries(ORDERS))(
    'sorts everywhere as in %s, once that is the locale',
    async (locale, order) => {
      await switchTo(locale);
      const expected = order.split('|');
      for (const sort of ['name', 'copy', 'echo']) expect(await inPages(sort), sort).toEqual(expected);
      expect(await inPages('-name')).toEqual(expected.toReversed());
      const visits = await app.admin.list('visit', { sort: 'place', expand: 'place' });
      expect(visits.map(({ place }) => place.name)).toEqual(expected);
      expect(visits[0].route).toBe(order);
      const { groups } = ok(await app.admin.get('/aggregate/place', { group: 'name' }));
      expect(groups.map(({ key }) => key)).toEqual(expected);
    },
  );

  it.each([
    ['zurich', ['Zürich']],
    ['EVRY', ['Évry']],
    ['izmir', ['İzmir']],
    ['Café', [CAFE]],
    ['giessen', ['Gießen']],
    ['lodz', ['Łódź']],
    ['テスト', ['Москва']],
    ['abc12', ['Москва']],
    ['zü', ['Zürich']],
    ['epicerie', ['Chur']],
    ['får', ['Essen', 'Lyon']],
  ])('finds %s', async (search, expected) => {
    await switchTo('en-US');
    expect(await names({ search, sort: 'name' })).toEqual(expected);
    const { groups } = ok(await app.admin.get('/search', { search }));
    expect(groups.find(({ entity }) => entity === 'place').items).toHaveLength(expected.length);
  });

  it('tells the letters of the locale apart where one is typed, in searches and filters alike', async () => {
    await switchTo('sv-SE');
    for (const [word, expected] of Object.entries({ får: ['Essen'], far: ['Essen', 'Lyon'] })) {
      expect(await names({ search: word, sort: 'name' })).toEqual(expected);
      for (const filter of [`note.mentions('${word}')`, `note.startsLike('${word}' + '')`])
        expect(await names({ filter, sort: 'name' }), filter).toEqual(expected);
    }
    expect(await names({ filter: "name.isLike('café nord') || name.isLike('zuri')" })).toEqual([CAFE]);
  });

  it('does not sort by a name that the caller may not read', async () => {
    const guest = await app.person(['guest']);
    const listed = await guest.list('place', { sort: 'name' });
    expect(listed.slice(0, 2).map(({ name }) => name)).toEqual(['Évry', 'Zürich']);
    const hidden = listed.slice(2).map(({ id }) => id);
    expect(hidden).toEqual(hidden.toSorted());
  });

  it('sorts from an index, which follows edits and a renamed field', async () => {
    await switchTo('de-DE');
    const towns = await fill(app, 'town', 1500, (n) => ({ name: `${n % 2 ? 'Öl' : 'Ort'} ${1000 + n}` }));
    await app.instance.analyse();
    await app.admin.update('town', towns[0], { name: 'Über' });
    await app.admin.update('town', towns[1], { name: 'Ulm' });
    const { reply, plan } = await watch(app, 'read', 'town', () =>
      names({ sort: '-name', limit: 3 }, 'town'),
    );
    expect(reply).toEqual(['Ulm', 'Über', 'Ort 2498']);
    expect(plan).toMatch(/_ix_town_/);
    expect(plan).not.toMatch(/TEMP B-TREE|Sort/);

    const renamed = appIn('de-DE')
      .replace('fields: { name: text }', 'fields: { title: { type: text, was: name } }')
      .replace('[-name]', '[-title]');
    expect((await app.instance.changes.apply(load(renamed))).applied).toBe(true);
    const first = await app.admin.list('town', { sort: '-title', limit: 3 });
    expect(first.map(({ title }) => title)).toEqual(reply);
  });

  it.each(['en', 'sv', 'tr', 'hu', 'vi', 'ja', 'th'])(
    'has the keys that the evaluator has, in %s',
    async (locale) => {
      const blocks = [
        [0x20, 0x52f],
        [0x591, 0x6ff],
        [0xe01, 0xe4e],
        [0x1e00, 0x206f],
        [0x3041, 0x30ff],
        [0xff01, 0xffdc],
      ];
      const characters = blocks.flatMap(([first, last]) =>
        Array.from({ length: last - first + 1 }, (_, index) => String.fromCodePoint(first + index)),
      );
      const texts = [
        ...characters.join('').match(/.{1,40}/gsu),
        'Asszony Dzsungel csz IİIı',
        '한글 เก 😀 𝐀',
        `${'😀'.repeat(150)}${'é'.repeat(100)}`,
        'Ab'.repeat(150),
        'Привет, ёжик! 한글のﾊﾟﾝ '.repeat(60),
      ];
      for (const name of ['sort_key', 'fold', 'fold_in_locale']) {
        const [found] = await app.instance.database.lookUp((connection) => {
          const { dialect } = connection;
          const operands = (text) =>
            (name === 'fold' ? [text] : [text, locale]).map((one) => dialect.constant(one, TEXT));
          return connection.all(
            sql`SELECT ${join(texts.map((text) => dialect.call(name, operands(text), TEXT, 'UTC').sql))}`,
          );
        });
        expect(found, name).toEqual(texts.map((text) => FUNCTIONS[name].apply([text, locale], 'UTC')));
      }
    },
  );
});
