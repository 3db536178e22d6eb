import { readdirSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { openPromise } from 'yauzl';
import { Refusal } from '../../src/core/protocol/problems.ts';
import { fileOf, workbookOf, zipOf } from '../sheets/files.ts';
import { infer } from '../sheets/infer.ts';
import { definition, useApp } from '../support/app.ts';
import { sendFile } from '../import-export/support.ts';
import { fuzz, mutateBytes, mutateText, ODD_WORDS, type Dice } from './mutations.ts';

const REPORTS = fileURLToPath(new URL('../fixtures/sheets/reports/', import.meta.url));
const reports = (ending: string) =>
  readdirSync(REPORTS)
    .filter((name) => name.endsWith(ending))
    .map((name) => REPORTS + name);

const TEXTS = [
  ...reports('.csv').map((path) => readFileSync(path, 'utf8').slice(0, 400)),
  'sep=;\r\nName;Price;Due;Done\r\n"Bolt; ""M4""";1.234,50 €;31.01.2026 09:30;yes\r\n"Two\nlines";(7,00);1.2.2026;no\r\nTotal;1.227,50;;\r\n',
  'Id\tName\tParent\tPrice\tDue\n1\tRoot\t\t12%\tMar 3, 2026\n2\tLeaf\t1\t1e3\tApr 1, 2026\n3\tTwig\t1\t-\t\n',
];
const WORDS = [
  ...ODD_WORDS,
  ...'A0 A1 XFD1 XFE1 ZZZ1 A1048577 A1:A999999999 &amp; &#0; &x; <![CDATA[ <!-- _x0000_ _xD800_ ../ [h] [$-F800] s.000 ;;; E+0 ?/? s b e d n str'.split(
    ' ',
  ),
];

async function partsOf(path: string) {
  const [zip, parts] = [await openPromise(path), {} as Record<string, string>];
  for await (const entry of zip.eachEntry())
    if (!/theme|docProps|Content_Types/.test(entry.fileName))
      parts[entry.fileName] = await text(await zip.openReadStreamPromise(entry));
  return parts;
}

const made = await workbookOf(
  {
    Parts: [
      ['Name', 'Price', 'Due', 'Done', 'Code', 'Took'],
      [
        { xml: ' t="s"><v>0</v>' },
        [12.5, '[$€-407]#,##0.00'],
        [46100.5, 'yyyy-mm-dd hh:mm'],
        { xml: ' t="b"><v>1</v>' },
        [123, '00000'],
        [1.5, '[h]:mm'],
      ],
      [
        null,
        { xml: '><f>B2*2</f><v>25</v>' },
        [46101, 'd/m/yy'],
        { xml: ' t="e"><v>#N/A</v>' },
        [0.25, '0%'],
        [0.5, 'h:mm:ss.000'],
      ],
    ],
    Uses: [
      ['Part', 'Count'],
      ['Bolt', 3],
    ],
  },
  { strings: '<si><r><t>Bo</t></r><r><t>lt</t></r></si>', merged: ['A2:A3'] },
);
const WORKBOOKS = await Promise.all(
  [fileOf('a.xlsx', made), fileOf('b.xlsx', made), ...reports('.xlsx')].map(partsOf),
);

function mangledCsv(dice: Dice) {
  const start = dice.below(6) === 0 ? dice.pick(['PK\x03\x04', '%PDF', '<html>', 'sep="\n']) : '';
  const changed = start + mutateText(dice.pick(TEXTS), dice);
  const bytes = dice.below(6) === 0 ? Buffer.from(`\ufeff${changed}`, 'utf16le') : Buffer.from(changed);
  return dice.below(3) === 0 && bytes.length > 0 ? mutateBytes(bytes, dice) : bytes;
}

/** Changes values and leaves the XML well formed, so that the mutation reaches what reads them. */
function mutateValue(xml: string, dice: Dice) {
  const { 0: value, index } = dice.pick([...xml.matchAll(/(?<==")[^"]*|(?<==')[^']*|(?<=>)[^<]+/g)]) ?? {
    0: '',
    index: 0,
  };
  const changed = dice
    .pick([dice.pick(WORDS), mutateText(value, dice, WORDS)])
    .replace(/[<&"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return xml.slice(0, index) + changed + xml.slice(index + value.length);
}

async function mangledWorkbook(dice: Dice) {
  const parts = { ...dice.pick(WORKBOOKS) };
  const names = Object.keys(parts);
  const name = dice.pick([
    ...names,
    ...names.filter((one) => /s0|sheet1|styles/.test(one)).flatMap((one) => Array(4).fill(one)),
  ]);
  const kind = dice.below(10);
  if (kind === 0) return mutateBytes(await zipOf(parts), dice);
  if (kind === 1) delete parts[name];
  else if (kind === 2) parts[name] = parts[dice.pick(names)]!;
  else if (kind === 3) parts[name] = mutateText(parts[name]!, dice, WORDS);
  else for (let left = 1 + dice.below(3); left > 0; left--) parts[name] = mutateValue(parts[name]!, dice);
  return zipOf(parts);
}

const app = useApp(
  'SQLite',
  definition('entities: { part: { fields: { name: text, price: decimal, due: datetime, done: boolean } } }'),
);

async function expectNoFaultInImport(name: string, bytes: Buffer) {
  const uploaded = await sendFile(app.admin, name, bytes);
  const replies = [uploaded];
  if (uploaded.status === 201) {
    const upload = uploaded.body.id;
    replies.push(await app.admin.post('/import/part/preview', { upload }));
    replies.push(await app.admin.post('/import/part', { upload, dry_run: true, dates: 'dmy' }));
    await app.admin.delete(`/uploads/${upload}`);
  }
  for (const { text } of replies) expect(text).not.toContain('INTERNAL');
}

it.each([
  ['parts.csv', mangledCsv],
  ['parts.xlsx', mangledWorkbook],
])(
  'makes an app of a mangled %s and imports it, or refuses it by name',
  { timeout: 3_600_000 },
  (name, mangled) =>
    fuzz(50, mangled, async (bytes: Buffer) => {
      await expectNoFaultInImport(name, bytes);
      try {
        await infer({ [name]: bytes }, { dates: 'dmy' });
        return 'taken';
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        expect(error.message).toContain(name);
        return 'refused';
      }
    }),
);
