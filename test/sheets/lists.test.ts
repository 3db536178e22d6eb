import { describe, expect, it } from 'vitest';
import { allRecords, appFrom, importing } from '../import-export/support.ts';
import { folderOf } from './files.ts';
import { infer, inferOne, lines } from './infer.ts';
import { csvOf } from './joined.ts';

const columnOf = async (header: string, cells: string[], options = {}) => {
  const { table, rows } = await inferOne(
    csvOf([['Thing', header], ...cells.map((cell, n) => [`Thing ${n}`, cell])]),
    options,
  );
  return { ...table.columns[1], cells: rows.map(([, value]) => value) };
};
const thrice = (cells: string[]) => [...cells, ...cells, ...cells];

describe('lists of tags', () => {
  it.each([',', ', ', '; ', '|', '\n'])('are found between %j', async (separator) => {
    const lists = [['red'], ['red', 'blue'], ['blue', 'green'], ['green'], ['green', 'red'], [], ['blue']];
    expect(
      await columnOf(
        'Colours',
        lists.map((list) => list.join(separator)),
      ),
    ).toMatchObject({
      type: 'choice',
      multiple: true,
      values: ['blue', 'green', 'red'],
      filled: 6,
    });
  });

  it.each([
    ['quotes', ['"Nuts, raw",Eggs', 'Eggs', 'Milk,"Nuts, raw"', 'Eggs,Milk', '"Nuts, raw"']],
    ['semicolons', ['Nuts, raw; Eggs', 'Eggs', 'Milk; Nuts, raw', 'Eggs; Milk', 'Nuts, raw']],
  ])('keep a comma that %s protect', async (_, cells) => {
    const column = await columnOf('Allergens', cells);
    expect(column.values).toEqual(['Eggs', 'Milk', 'Nuts, raw']);
    expect(column.cells[0].toSorted()).toEqual(['Eggs', 'Nuts, raw']);
    expect(column.cells[4]).toEqual(['Nuts, raw']);
  });

  it('are found among more combinations than a profile holds', async () => {
    const tagsOf = (n: number) =>
      [...'abcdefghijkl'].filter((_, bit) => n & (1 << bit)).map((tag) => `tag ${tag}`);
    const { table, rows } = await inferOne(
      lines('Thing,Traits', 2500, (n) => `Thing ${n},"${tagsOf(n).join(', ')}"`),
    );
    expect(table.columns[1].values).toHaveLength(12);
    expect(rows[2499][1]).toEqual(tagsOf(2500));
  });

  it.each([
    ['Based in', ['Leeds, UK', 'York, UK', 'Lyon, France', 'Nice, France', 'UK']],
    ['Owner', ['Lee, Ann', 'Lee, Bo', 'Ray, Ann', 'Ray, Cy']],
    ['Answer', ['Yes, always', 'Yes', 'No, never', 'No', 'Yes, at times']],
    ['Site', ['1 High St, Leeds', '2 Low Rd, Leeds', 'Mill Lane, York']],
    ['Outcome', ['Called, no answer, will try again', 'Sent the quote, waiting', 'Won']],
    ['Sizes', ['1,5; 2', '2; 3', '3; 1,5']],
    ['Kit', ['Rope (long, red)', 'Rope (red, long)', 'Hook']],
  ])('are not seen in %s', async (header, cells) => {
    const column = await columnOf(header, thrice(cells));
    expect(column.multiple).toBeUndefined();
    expect(column.cells).toEqual(thrice(cells));
  });

  it('can be chosen and declined', async () => {
    const corrected = (correction: object) => ({ tables: { 0: { columns: { 1: correction } } } });
    expect(await columnOf('Kinds', ['a, b', 'c'])).toMatchObject({ type: 'text', may_be_tags: true });
    expect(
      (await columnOf('Kinds', ['a, b', 'c'], corrected({ type: 'choice', multiple: true }))).cells,
    ).toEqual([['a', 'b'], ['c']]);
    expect((await columnOf('Tags', ['a, b', 'b, a'], corrected({ type: 'text' }))).cells).toEqual([
      'a, b',
      'b, a',
    ]);
  });
});

const linksOf = ({ proposal }: Awaited<ReturnType<typeof infer>>) =>
  proposal.tables.flatMap(({ include, entity, columns }) =>
    columns.flatMap(({ include: kept, field, link, multiple }) =>
      include && kept && link
        ? [`${entity}.${field} ${multiple ? '->>' : '->'} ${link.to}.${link.inverse}`]
        : [],
    ),
  );

const AIRTABLE = {
  'Jobs-Open by site.csv': csvOf([
    ['Name', 'Kit', 'Site', 'Photo'],
    [
      'Survey',
      'Level,"Nails, long"',
      'Bridge',
      'a.png (https://v5.airtableusercontent.com/a),b.png (https://example.com/b.png)',
    ],
    ['Fence', '"Nails, long"', '"Depot, north"', ''],
    ['Paint', '', 'Bridge', ''],
  ]),
  'Sites-Grid view.csv': csvOf([
    ['Name', 'Jobs'],
    ['Bridge', 'Survey,Paint'],
    ['Depot, north', 'Fence'],
  ]),
  'Tools-All tools.csv': csvOf([
    ['Name', 'Used in'],
    ['Level', 'Survey'],
    ['Nails, long', 'Fence,Survey'],
    ['Saw', ''],
  ]),
};

describe("Airtable's exports", () => {
  it('arrive linked, with each reverse side as the inverse, and can be imported again', async () => {
    const folder = folderOf(AIRTABLE);
    expect(linksOf(await infer(AIRTABLE))).toEqual(['job.kit ->> tool.used_in', 'job.site -> site.jobs']);
    expect((await infer(AIRTABLE)).notices).toContain('Photo: The files are not fetched');
    const { editor } = await appFrom('SQLite', [folder]);
    const tools = await allRecords(editor, 'tool');
    const jobs = await allRecords(editor, 'job');
    expect(jobs.map(({ kit }) => kit.map((id) => tools.find((tool) => tool.id === id).name))).toEqual([
      ['Level', 'Nails, long'],
      ['Nails, long'],
      [],
    ]);
    expect(jobs[0].photo).toContain('b.png (https://example.com/b.png)');
    expect(tools[0]).not.toHaveProperty('used_in');
    for (const [entity, name, unchanged] of [
      ['job', 'Jobs-Open by site.csv', 3],
      ['site', 'Sites-Grid view.csv', 2],
    ] as const)
      expect(await importing(editor, entity, AIRTABLE[name], { name, match: 'name' })).toMatchObject({
        saved: true,
        unchanged,
      });
  });

  it('keep both sides where those differ, or where a person wants both', async () => {
    const stale = await infer({
      ...AIRTABLE,
      'Tools-All tools.csv': AIRTABLE['Tools-All tools.csv'].replace('"Saw",""', '"Saw","Paint"'),
    });
    expect(linksOf(stale)).toContain('tool.used_in ->> job.tools');
    expect(stale.notices).toContain('1 link');
    const kept = await infer(AIRTABLE, { tables: { 1: { columns: { 1: { include: true } } } } });
    expect(linksOf(kept)).toContain('site.jobs ->> job.sites');
  });

  it('link to a table in which two records have one name, unless a cell means those', async () => {
    const withTwin = (name: string) => ({
      ...AIRTABLE,
      'Tools-All tools.csv': `${AIRTABLE['Tools-All tools.csv']}\n${name},`,
    });
    expect(linksOf(await infer(withTwin('Saw')))).toContain('job.kit ->> tool.used_in');
    expect((await infer(withTwin('Level'))).notices).toContain('has no single match for "Level"');
    expect((await infer(withTwin('Level'), { unmatched: 'ask' })).proposal.problems).toMatchObject([
      { code: 'UNMATCHED' },
    ]);
  });

  it('treat an item without a match like a cell without one', async () => {
    const files = {
      'tools.csv': 'Name\nLevel\nSaw\nTape\n',
      'jobs.csv': 'Name,Tools\nSurvey,"Level,Tape"\nFence,"Saw,Spade"\n',
    };
    expect((await infer(files)).notices).toContain('lacks "Spade"');
    const { editor } = await appFrom('SQLite', [folderOf(files)], 'UTC', { unmatched: 'add' });
    const tools = await allRecords(editor, 'tool');
    expect(
      (await allRecords(editor, 'job'))[1].tools.map((id) => tools.find((tool) => tool.id === id).name),
    ).toEqual(['Saw', 'Spade']);
  });
});

describe("Notion's exports", () => {
  const hash = (n: number) => n.toString(16).padStart(32, 'a');
  const slug = (title: string) => title.replace(/\W+/g, '-');
  const file = (title: string) => `../Projects%20${hash(1)}/${title.replaceAll(' ', '%20')}%20${hash(7)}.md`;
  const SPELLINGS = {
    'a title and an address': (title: string) =>
      `${title} (https://www.notion.so/${slug(title)}-${hash(7)}?pvs=21)`,
    'a title and a path': (title: string) => `${title} (${file(title)})`,
    'a path': file,
    'an address': (title: string) => `https://www.notion.so/${slug(title)}-${hash(7)}`,
  };
  const [PROJECTS, TASKS] = [`Projects ${hash(1)}_all.csv`, `Tasks ${hash(2)}.csv`];
  const exportOf = (page: (title: string) => string, depot = 'Depot (east), hall') => ({
    [`Projects ${hash(1)}.csv`]: 'Name\nOld bridge\n',
    [PROJECTS]: csvOf([
      ['Name', 'Work'],
      ['Old bridge', `${page('Survey')}, ${page('Pour deck')}`],
      [depot, page('Fence')],
    ]),
    [TASKS]: csvOf([
      ['Name', 'Area', 'When', 'Parent item', 'Sub-item'],
      ['Survey', page('Old bridge'), 'March 5, 2024 2:00 PM (GMT+1) → 3:30 PM', '', page('Pour deck')],
      [
        'Pour deck',
        page('Old bridge'),
        'March 6, 2024 9:00 AM (EST) → March 7, 2024 9:00 AM',
        page('Survey'),
        '',
      ],
      ['Fence', page(depot), 'March 8, 2024 2:00 PM (UTC)', '', ''],
    ]),
  });

  it.each(Object.entries(SPELLINGS))('arrive linked where a relation is %s', async (name, page) => {
    const found = await infer(exportOf(page, name === 'an address' ? 'Depot' : undefined));
    expect(found.proposal.tables.map(({ include, plural }) => include && plural)).toEqual([
      false,
      'Projects',
      'Tasks',
    ]);
    expect(linksOf(found)).toEqual(['task.area -> project.work', 'task.parent_item -> task.sub_item']);
  });

  it('have spans as two dates, and can be imported again', async () => {
    const files = exportOf(SPELLINGS['a title and an address']);
    const { editor } = await appFrom('SQLite', [folderOf(files)]);
    const [projects, tasks] = [await allRecords(editor, 'project'), await allRecords(editor, 'task')];
    expect(tasks).toMatchObject([
      { area: projects[0].id, when: '2024-03-05T13:00:00.000Z', when_end: '2024-03-05T14:30:00.000Z' },
      { parent_item: tasks[0].id, when: '2024-03-06T14:00:00.000Z', when_end: '2024-03-07T14:00:00.000Z' },
      { area: projects[1].id, when: '2024-03-08T14:00:00.000Z', when_end: null },
    ]);
    expect(await importing(editor, 'task', files[TASKS], { name: TASKS, match: 'name' })).toMatchObject({
      saved: true,
      unchanged: 3,
    });
  });
});
