import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../src/server/http/listen.ts';
import { webApp } from '../../src/server/http/web-app.ts';
import { Instance } from '../../src/server/instance.ts';
import { readSettings } from '../../src/server/settings.ts';
import { Client } from '../support/client.ts';
import { ninefold } from '../support/command.ts';
import {
  databaseEnvironment,
  onBothDatabases,
  scratchFolder,
  type DatabaseKind,
} from '../support/databases.ts';
import { allRecords, contentOf, importing } from './support.ts';

/** Each workbook has a .json with edits, what LibreOffice computed after them, and values that its validations take or refuse. */
const FOLDER = fileURLToPath(new URL('../fixtures/sheets/workbooks', import.meta.url));

async function initialised(kind: DatabaseKind, file: string) {
  const [folder, env] = [scratchFolder(), databaseEnvironment(kind)];
  const { stdout, stderr } = await ninefold(['init', folder, '--from', file, '--json'], { env });
  expect(stderr).toBe('');
  const instance = await Instance.open(folder, readSettings(env));
  const server = await listen(webApp(instance).fetch, '127.0.0.1', 0);
  onTestFinished(() => server.close().then(() => instance.close()));
  await instance.accounts.add({ name: 'Editor', email: 'editor@example.com', roles: ['editor'] }, null);
  const { token } = await instance.tokens.create(
    await instance.accounts.withEmail('editor@example.com'),
    'test',
  );
  return {
    tables: JSON.parse(stdout).tables,
    editor: new Client(server.url, { authorization: `Bearer ${token}` }),
  };
}

onBothDatabases("a workbook's logic", (kind) => {
  test.each(readdirSync(FOLDER).filter((name) => name.endsWith('.xlsx')))(
    '%s goes on computing',
    async (name) => {
      const file = join(FOLDER, name);
      const { edits, accepted, refused, after } = JSON.parse(
        readFileSync(file.replace(/xlsx$/, 'json'), 'utf8'),
      );
      const { tables, editor } = await initialised(kind, file);
      const place = ({ sheet, header }) => {
        const table = tables.find((one) => one.sheet === sheet);
        return { table, ...table.columns.find((column) => column.header === header) };
      };
      const write = async (cell) => {
        const { table, field } = place(cell);
        const { id } = (await allRecords(editor, table.entity))[cell.row - 1];
        return (await editor.patch(`/records/${table.entity}/${id}`, { [field]: cell.value })).status;
      };

      const withFormulas = tables.flatMap(({ columns }) => columns.filter(({ formula }) => formula));
      expect(withFormulas).toHaveLength(after.length);
      for (const cell of after) {
        const { table, formula } = place(cell);
        const proved = { carried: true, agree: table.rows, rows: table.rows, reason: null };
        expect(formula, cell.header).toEqual({ source: expect.stringMatching(/^=./), ...proved });
      }

      for (const { entity, sheet, key } of tables.filter((table) => table.key)) {
        const before = contentOf(await allRecords(editor, entity));
        const again = await importing(editor, entity, readFileSync(file), {
          name,
          sheet,
          match: key,
        } as object);
        expect(again, sheet).toMatchObject({ saved: true, created: 0, updated: 0, unchanged: before.length });
      }

      for (const edit of edits) expect(await write(edit)).toBe(200);
      for (const { percent, values, ...cell } of after) {
        const { table, field, type } = place(cell);
        const found = (await allRecords(editor, table.entity)).map((record, index) =>
          typeof values[index] === 'number' && record[field] !== null
            ? record[field] / (percent ? 100 : 1)
            : record[field],
        );
        // Among dates, a result such as "none" is an empty field.
        const wanted = values.map((value) =>
          typeof value === 'number'
            ? expect.closeTo(value, 5)
            : type === 'date' && value === 'none'
              ? null
              : value,
        );
        expect(found, cell.header).toEqual(wanted);
      }
      for (const cell of accepted) expect(await write(cell), JSON.stringify(cell)).toBe(200);
      for (const cell of refused) expect(await write(cell), JSON.stringify(cell)).toBe(422);
    },
  );
});
