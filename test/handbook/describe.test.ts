import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { handbookOf } from '../../src/core/handbook/handbook.ts';
import { toMarkdown } from '../../src/core/handbook/markdown.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { definition, EXPENSES, load } from '../support/app.ts';
import { ninefold } from '../support/command.ts';
import { scratchFolder } from '../support/databases.ts';

const HEADINGS = [
  'What it does and for whom',
  'Screens and routes',
  'Entities and fields',
  'States and transitions',
  'Validation rules',
  'Roles and permissions',
  'Calls',
  'Errors',
  'Constants and limits',
];

const markdown = (source: string) => toMarkdown(handbookOf(load(source), DEFAULT_LIMITS));
const headings = (text: string) => [...text.matchAll(/^## (.*)/gm)].map(([, title]) => title);

function folderWith(source: string) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'app.yaml'), source);
  return folder;
}

describe('the handbook', () => {
  const folders = ['../../examples/', '../scenarios/apps/'].flatMap((path) =>
    readdirSync(new URL(path, import.meta.url)).map((name) => path + name),
  );

  it.each(folders)('has the nine chapters and no gaps for %s', (folder) => {
    const source = readFileSync(new URL(`${folder}/app.yaml`, import.meta.url), 'utf8');
    const text = markdown(source);
    expect(headings(text)).toEqual(HEADINGS);
    expect(text).not.toMatch(/undefined|object Object|` +`[.,]/);
    const outsideCode = text.replace(/`[^`\n]+`/g, '');
    expect(outsideCode).not.toMatch(/[a-z]\\_[a-z]|\bnull\b/);
    for (const entity of load(source).entities.values())
      for (const { label } of entity.actions.values()) expect(text).toContain(`**${label}.**`);
  });

  it('says who can do what, and how a record moves', () => {
    const text = markdown(EXPENSES);
    expect(text).toContain('| Categories | Read | Read | Read | Read, Create, Change, Delete | All |');
    expect(text).toContain(
      '- May read claims where Owner’s Manager is the acting person and Status is not “Draft”. All fields but Audit note.',
    );
    expect(text).toContain('| To pay | `/to-pay` | A table of claims, where Status is “Approved”.');
    expect(text).toContain('state "Escalated" as n2');
    expect(text).toContain('n1 --> n2: Send to a director');
    expect(text).toContain('n3 -->|"part of"| n2');
    expect(text).toContain('| `OWN_CLAIM` | “You cannot approve your own claim.” | A rule of claims |');
    expect(text).toContain('| Grace days | 90 | How old an expense may be when it is entered. |');
  });

  it.each([
    ['!(total < 5)', 'Total is not less than 5'],
    ['!(paid_on == null || total > 5)', 'Paid on is filled in and Total is not more than 5'],
    [
      'total > 1 && (total < 3 || total == 9)',
      'Total is more than 1 and (Total is less than 3 or Total is 9)',
    ],
    ['total - (1 - 2) == (3 + 4) * 5', '(Total − (1 − 2)) is ((3 + 4) × 5)'],
    ["!(status in ['draft', 'paid'])", 'Status is not one of “Draft” or “Paid”'],
    ['paid_on >= today - years(2)', 'Paid on is no earlier than 2 years before today'],
    ['created_at < now + hours(1)', 'Created is before 1 hour after now'],
    [
      'lines.all(l, l.amount <= total)',
      'for every expense in Lines, its Amount is at most this claim’s Total',
    ],
    ['!others.exists(o, o.owner == me)', 'there is no other claim where its Owner is the acting person'],
    ['lines.size() == 0', 'there is no expense in Lines'],
    ['owner != old.owner', 'Owner has changed'],
    ["!has_role('finance')", 'the acting person lacks the role Finance'],
    ["!purpose.startsWith('x')", 'Purpose does not start with “x”'],
    ['workdays(paid_on, today) < 5', '(the working days from Paid on to today) is less than 5'],
    [
      'owner == db.user.filter(u, u.name == purpose).first().manager',
      'Owner is (the Manager of the person whose Name is this claim’s Purpose)',
    ],
    [
      'lines.sort_by(l, l.amount).take(2).size() > 1',
      '(the number of the first 2 of (Lines in the order of its Amount)) is more than 1',
    ],
    [
      'others.exists(a, others.exists(b, b.total > a.total))',
      'there is at least one other claim where there is at least one other claim where its Total is more than that claim’s Total',
    ],
    ['1 - (2 - (3 - total)) > 0', '`=1 - (2 - (3 - Total)) > 0`'],
  ])('puts %s into words', (check, words) => {
    const text = markdown(EXPENSES.replace('rules:\n  claim:', `rules:\n  claim:\n    - check: "${check}"`));
    expect(/^- It must hold that (.*)\.$/m.exec(text)![1]).toBe(words);
  });

  it("keeps the author's text as text", () => {
    const odd = JSON.stringify('a|b <i>*c*</i> [d](http://e) "f"; direction TB\n## g ```\u001b');
    const text = markdown(
      definition(`
entities:
  thing:
    label: ${odd}
    help: "1. not a list"
    fields:
      code: { type: text, label: ${odd}, pattern: "a|\`b" }
      next: { type: ref, to: thing, label: ${odd.replace('a|b', 'z')} }
      status: { type: state, values: { open: { label: ${odd} }, shut: {} } }
workflows:
  thing:
    close: { label: ${odd}, to: shut }`),
    );
    expect(headings(text)).toEqual(HEADINGS);
    expect(text).not.toContain('\u001b');
    expect(text).toContain('\n1\\. not a list.');
    expect(text).toContain(
      '| a\\|b \\<i\\>\\*c\\*\\</i\\> \\[d\\](http\\://e) "f"; direction TB \\#\\# g \\`\\`\\` | Text | Must match `` a\\|`b ``. |',
    );
    const diagrams = [...text.matchAll(/^```mermaid\n.*\n([^`]*)\n```$/gm)].flatMap(([, body]) =>
      body!.split('\n'),
    );
    const label = '(?:[\\w ,]|#\\d+;)+';
    const plain = new RegExp(
      `^  (state "${label}" as n\\d|\\[\\*\\] --> n0|n\\d --> n\\d: ${label}|n\\d\\["${label}"\\]|n\\d -->\\|"${label}"\\| n\\d)$`,
    );
    expect(diagrams).toHaveLength(6);
    for (const line of diagrams) expect(line).toMatch(plain);
    expect(diagrams.join()).not.toContain('direction TB');
  });
});

describe('the commands', () => {
  it('describe prints the handbook with no database, and refuses a faulty file', async () => {
    const folder = folderWith(EXPENSES);
    const [good, faulty] = await Promise.all([
      ninefold(['describe', folder]),
      ninefold(['describe', folderWith(EXPENSES.replace('to: paid', 'to: payed'))]),
    ]);
    expect(good).toMatchObject({ status: 0, stdout: `${markdown(EXPENSES)}\n` });
    expect(existsSync(join(folder, 'data'))).toBe(false);
    expect(faulty).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('"payed"') });
  });

  it('describe names a picked record by its title, or by its table where there is no database', async () => {
    const rooms = definition(`entities:
  room: { fields: { name: text } }
  booking: { fields: { room: { type: ref, to: room } } }
`);
    const folder = folderWith(rooms);
    writeFileSync(join(folder, 'rooms.csv'), 'name\nLibrary\n');
    await ninefold(['import', folder, 'room', join(folder, 'rooms.csv')]);
    const [{ id }] = JSON.parse((await ninefold(['export', folder, 'room', '--json'])).stdout);
    const picking = `${rooms}rules: { booking: [{ check: "room != '${id}'" }] }`;
    writeFileSync(join(folder, 'app.yaml'), picking);
    const [known, unknown] = await Promise.all(
      [folder, folderWith(picking)].map((one) => ninefold(['describe', one])),
    );
    expect(known!.stdout).toContain('Room is not “Library”.');
    expect(unknown!.stdout).toContain('Room is not a particular room.');
  });

  it('check prints warnings and what the public can do, and still exits with 0', async () => {
    const folder = folderWith(
      definition(`constants: { SPARE: 1 }
entities: { note: { fields: { text: text } } }
roles: { public: { grants: [{ entity: note, can: [create] }] } }`),
    );
    const [text, json] = await Promise.all([
      ninefold(['check', folder]),
      ninefold(['check', folder, '--json']),
    ]);
    expect([text.status, json.status]).toEqual([0, 0]);
    expect(text.stdout).toMatch(
      /app\.yaml:3:14: warning: .*\[UNUSED_CONSTANT\]\n.*no faults, and 1 warning\.\n\nWithout signing in, anyone can:\n {2}create: note, line 5\n$/,
    );
    expect(JSON.parse(json.stdout)).toEqual({
      problems: [
        { severity: 'warning', code: 'UNUSED_CONSTANT', message: expect.any(String), line: 3, column: 14 },
      ],
    });
  });
});
