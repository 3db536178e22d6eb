import { expect, it } from 'vitest';
import { workbookOf } from './files.ts';
import { inferOne } from './infer.ts';

const RECORDS = [
  ['Ann', 3, 'Leeds'],
  ['Bo', 5, 'York'],
];

it.each(
  Object.entries({
    'dashes in place of units': 'Name,Count,Town\n,-,\nAnn,3,Leeds\nBo,5,York\n',
    'a rule under the header': 'Name,Count,Town\n----,-----,----\nAnn,3,Leeds\nBo,5,York\n',
    'rules of one cell everywhere':
      '=====\nName,Count,Town\n_____\nAnn,3,Leeds\n\u2500\u2500\u2500\nBo,5,York\n**********\n',
    'a total between rules': 'Name,Count,Town\nAnn,3,Leeds\nBo,5,York\n--,--,--\nTotal,8,\n==,==,==\n',
    'a note below a rule': 'Name,Count,Town\nAnn,3,Leeds\nBo,5,York\n-----\nMade by Cy\n',
    'rows of errors and nulls':
      'Name,Count,Town\nAnn,3,Leeds\nNULL,NULL,NULL\nBo,5,York\n#N/A,#N/A,\n#NV,\u2013,\n',
    Markdown: '|Name|Count|Town|\n|:---|---:|:-:|\n|Ann|3|Leeds|\n|Bo|5|York|\n',
    psql: 'Name|Count|Town\n----+-----+----\nAnn|3|Leeds\nBo|5|York\n(2 rows)\n',
    'a box':
      '+--+--+--+\n|Name|Count|Town|\n+==+==+==+\n|Ann|3|Leeds|\n+--+--+--+\n|Bo|5|York|\n+--+--+--+\n',
  }),
)('makes no record of %s', async (_, text) => {
  const { headers, rows, table } = await inferOne(text);
  expect([headers, rows]).toEqual([['Name', 'Count', 'Town'], RECORDS]);
  expect(table.left_out).toHaveLength(text.trim().split('\n').length - 3);
});

it('makes no record of a rule in a workbook, and says so', async () => {
  const sheet = [['Name', 'Count', 'Town'], ['=====', '=====', '====='], ...RECORDS];
  const { rows, notices } = await inferOne(await workbookOf({ People: sheet }), {}, 'people.xlsx');
  expect(rows).toEqual(RECORDS);
  expect(notices).toContain('Row 2 only draws a line and was left out');
});

it('takes the underlined header of a single column for no title', async () => {
  const { headers, rows } = await inferOne('Full name\n---------\nAnn Lee\nBo Day\n');
  expect([headers, rows]).toEqual([['Full name'], [['Ann Lee'], ['Bo Day']]]);
});

it('keeps a row that has any value beside its dashes', async () => {
  const { rows } = await inferOne('Name,Count,Sign\nAnn,3,+\nBo,-,-\n-,-4,-\n,,***\nCy,1,+\n');
  expect(rows.slice(1, 4)).toEqual([
    ['Bo', null, '-'],
    ['-', -4, '-'],
    [null, null, '***'],
  ]);
});
