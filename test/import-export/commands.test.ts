import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SALES } from '../sheets/flat-sales.ts';
import { fileOf, folderOf } from '../sheets/files.ts';
import { ninefold } from '../support/command.ts';
import { scratchFolder } from '../support/databases.ts';

async function json(args: string[], options?) {
  const { status, stdout, stderr } = await ninefold([...args, '--json'], options);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const CLUB = {
  'teams.csv': 'id,Name\n1,Reds\n2,Blues\n',
  'players.csv': 'Players of 2024\n\nName,team_id,Seen\nAnn,2,2024-06-03 00:15\n',
  'photo.jpg': 'x',
};

describe('init --from', () => {
  it("reports every row, and takes times on the machine's clocks", async () => {
    const app = join(scratchFolder(), 'club');
    const { stdout } = await ninefold(['init', app, '--from', folderOf(CLUB)], {
      env: { TZ: 'Pacific/Auckland' },
    });
    expect(stdout).toContain('players.csv -> player: 3 rows read, 1 loaded, 1 left out, 1 blank (utf-8)');
    expect(stdout).toContain('photo.jpg: Left out');
    expect(await json(['export', app, 'player'])).toMatchObject([
      { name: 'Ann', seen: '2024-06-02T12:15:00.000Z' },
    ]);
    expect(await json(['check', app])).toEqual({ problems: [] });
    expect(await ninefold(['init', app, '--from', folderOf(CLUB)])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('exists already'),
    });
  });

  it('prints JSON', async () => {
    const { tables, notices } = await json(['init', scratchFolder(), '--from', folderOf(CLUB)]);
    expect(tables[0]).toMatchObject({ file: 'players.csv', sheet: null, entity: 'player', rows: 1 });
    expect(tables[0].columns[1]).toEqual({ header: 'team_id', field: 'team', type: 'ref', to: 'team' });
    expect(notices[0]).toBe(
      'players.csv: Row 1 stands above the header and was left out: "Players of 2024".',
    );
  });

  it('reports what a flat sheet repeats, and splits it with --split', async () => {
    const [app, file] = [scratchFolder(), fileOf('sales.csv', SALES)];
    expect((await ninefold(['init', scratchFolder(), '--from', file])).stdout).toMatch(
      /could be split into Orders, Customers, Products and Order lines[^]*"Bath" in rows 12, 13[^]*--split[^]*12 rows into 1 table/,
    );
    const { tables, splits } = await json(['init', app, '--from', file, '--split']);
    expect(tables.map(({ entity }) => entity)).toEqual(['order_line', 'order', 'customer', 'product']);
    expect(splits[0].parts[1]).toMatchObject({ entity: 'customer', accepted: true, disagreeing_cells: 2 });
  });

  it('stops at dates that could be either, and leaves nothing behind', async () => {
    const [app, file] = [join(scratchFolder(), 'new'), fileOf('tasks.csv', 'Task,Due\nSweep,03/04/2024\n')];
    expect(await ninefold(['init', app, '--from', file])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/Due[^]*--dates/),
    });
    expect(existsSync(app)).toBe(false);
    await json(['init', app, '--from', file, '--dates', 'dmy']);
    expect(await json(['export', app, 'task'])).toMatchObject([{ due: '2024-04-03' }]);
  });

  it.each([
    [[], 2, '--from or --example'],
    [['--from', 'nowhere.csv'], 1, 'nowhere.csv does not exist'],
    [['--from', '.', '--timezone', 'Mars/Olympus'], 1, 'not a time zone'],
  ])('refuses %j', async (args, status, message) => {
    expect(await ninefold(['init', scratchFolder(), ...args])).toMatchObject({
      status,
      stderr: expect.stringContaining(message),
    });
  });
});

describe('import and export', () => {
  it("hold a person's import to their grants, and a dry run to no effect", async () => {
    const app = scratchFolder();
    await json(['init', app, '--from', folderOf(CLUB)]);
    await json(['user', 'add', app, '--email', 'vi@example.com', '--role', 'viewer']);
    const file = fileOf('more.csv', 'id,Name\n2,Navy\n3,Greens\n');
    const run = (...args: string[]) => ninefold(['import', app, 'team', file, ...args]);
    expect(await run('--as', 'vi@example.com')).toMatchObject({
      status: 1,
      stderr: 'You may not import teams.\n',
    });
    expect(await run()).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^Row 2, id \("2"\): Another team.*\nNothing was imported/),
    });
    expect((await run('--match', 'source_id', '--dry-run')).stdout).toContain('dry run');
    expect((await run('--match', 'source_id')).stdout).toBe(
      '2 rows read: 1 added, 1 changed, 0 unchanged.\n',
    );
    expect((await ninefold(['export', app, 'team'])).stdout).toMatch(
      /^\ufeffID,Name,Player count,Record ID\r\n1,Reds,0,\w+\r\n2,Navy,1,\w+\r\n3,Greens,0,\w+\r\n$/,
    );
  });

  it('carry states, numbers and lines into another app with --historical', async () => {
    const [from, to] = [scratchFolder(), scratchFolder()];
    await json(['init', from, '--example', 'expenses']);
    writeFileSync(join(to, 'app.yaml'), readFileSync(join(from, 'app.yaml')));
    const kept = (records) => records.map(({ version, updated_at, updated_by, ...rest }) => rest);
    for (const entity of ['user', 'category', 'claim', 'expense']) {
      const file = join(from, `${entity}.json`);
      await ninefold(['export', from, entity, '--out', file]);
      if (entity === 'claim')
        expect((await ninefold(['import', to, entity, file])).stderr).toContain('--historical');
      await json(['import', to, entity, file, '--historical']);
    }
    expect(kept(await json(['export', to, 'claim']))).toEqual(
      kept(JSON.parse(readFileSync(join(from, 'claim.json'), 'utf8'))),
    );
  });
});
