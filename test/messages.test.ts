import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { handbookOf } from '../src/core/handbook/handbook.ts';
import { toMarkdown } from '../src/core/handbook/markdown.ts';
import { DEFAULT_LIMITS } from '../src/core/limits.ts';
import { EXPENSES, load, useApp } from './support/app.ts';
import { ok } from './support/client.ts';
import { importing, sendFile } from './import-export/support.ts';

const inGerman = (source: string) => source.replace(/locale: en-\w+/, 'locale: de-DE');

describe('the server, for an app in German', () => {
  const app = useApp('SQLite', inGerman(EXPENSES));

  it('refuses in German', async () => {
    expect((await app.admin.delete('/views/none')).body.detail).toBe('Diese Ansicht gibt es nicht.');
    expect((await sendFile(app.admin, 'a.csv', '%PDF-1.4')).body.detail).toMatch(/^a.csv ist ein PDF/);
  });

  it('tells of an import in German', async () => {
    const result = await importing(app.admin, 'category', 'Name,Limit,Farbe\nPorto,5 kg,rot\nBahn\n');
    expect(result.refused).toMatchObject([{ row: 2, message: 'Limit muss in EUR angegeben sein.' }]);
    expect(result.notices).toEqual([
      'Eine Zeile ist kürzer als die Kopfzeile; der Rest bleibt leer (Zeile 3).',
      'Farbe: Ausgelassen, da kein Feld so heißt.',
    ]);
  });

  it('plans a change in German', async () => {
    await app.admin.create('claim', { purpose: 'Messe', audit_note: 'Geprüft' });
    const plan = await app.instance.changes.plan(
      load(inGerman(EXPENSES).replace('audit_note: longtext', 'audit_note: integer')),
    );
    expect(plan.changes).toMatchObject([
      {
        description: 'Wandelt das Feld „Audit note“ von Claim um. Vorher: Langer Text. Nachher: Ganze Zahl.',
      },
    ]);
    expect(plan.findings[0].message).toMatch(
      /^„Audit note“ von Claim lässt sich in 1 Datensatz nicht umwandeln/,
    );
  });

  it('has a handbook in German', async () => {
    expect(JSON.stringify(ok(await app.admin.get('/handbook')))).toContain(
      'wenn gilt: Owner ist die handelnde Person',
    );
  });
});

describe('a limit, in an app in German', () => {
  const app = useApp(
    'SQLite',
    `format: 1
app: { name: Zahlen, locale: de-DE }
entities: { number: { fields: { size: integer, next: { type: ref, to: number } } } }
workflows: { number: { ping: { do: [{ run: ping, record: next }] } } }`,
    { NINEFOLD_MAX_ACTION_DEPTH: '1' },
  );

  it('is told in German', async () => {
    let next = null;
    for (let count = 0; count < 3; count++)
      next = (await app.admin.create('number', { size: 2 ** 50, next })).id;
    const pinged = await app.admin.post(`/records/number/${next}/actions/ping`, {});
    expect(pinged.body.detail).toMatch(
      /^Es wurde nichts gespeichert, weil .* \(NINEFOLD_MAX_ACTION_DEPTH\)\.$/,
    );
    const squared = await app.admin.get('/records/number', { filter: 'size * size > 1' });
    expect(squared.body.detail).toMatch(/^Eine Berechnung hat den Wertebereich verlassen/);
  });
});

it.each(['assets', 'expenses', 'helpdesk', 'leave', 'rooms'])(
  'the German handbook of %s has only the English of its author',
  (name) => {
    const source = readFileSync(new URL(`../examples/${name}/app.yaml`, import.meta.url), 'utf8');
    const handbook = toMarkdown(handbookOf(load(inGerman(source)), DEFAULT_LIMITS));
    // A label such as "Part of" may stand before the German "von".
    const pairsOf = (text: string) =>
      new Set(
        [...text.toLowerCase().matchAll(/\b(?=((?:the|is|of|where|with|must|only) (?!von\b)[a-z]+))/g)].map(
          ([, pair]) => pair,
        ),
      );
    const own = pairsOf(source.replace(/[\s_]+/g, ' '));
    expect([...pairsOf(handbook)].filter((pair) => !own.has(pair))).toEqual([]);
  },
);
