import { expect, test } from 'vitest';
import { requestOf, withoutUpload } from './draft.ts';

test('corrections stay with their tables when a file is removed', () => {
  const uploads = ['book.xlsx', 'teams.csv', 'players.csv'].map((name) => ({ id: name, name, bytes: 1 }));
  const columns = {
    1: { link: { table: 2, column: 0 }, owned: true },
    2: { link: { table: 1, column: 0 }, owned: true, label: 'Coach' },
  };
  const tables = [
    { file: 'book.xlsx', correction: { include: false } },
    { file: 'book.xlsx', correction: {} },
    { file: 'teams.csv', correction: { plural: 'Squads' } },
    { file: 'players.csv', correction: { columns } },
  ];
  const request = requestOf(withoutUpload({ uploads, tables }, uploads[0]));
  expect(request.uploads).toEqual(['teams.csv', 'players.csv']);
  expect(request.corrections.tables).toEqual({
    0: { plural: 'Squads', columns: {} },
    1: { columns: { 1: { link: { table: 0, column: 0 }, owned: true }, 2: { label: 'Coach' } } },
  });
});
