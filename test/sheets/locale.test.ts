import { expect, it } from 'vitest';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { appYaml } from '../../src/sheets/infer/app-yaml.ts';
import { subjectOf } from '../../src/sheets/infer/table-name.ts';
import { infer } from './infer.ts';

const SHEETS = {
  'day first': 'Task,Due\nPaint,25/03/2026\nSand,03/04/2026\n',
  'month first': 'Task,Due\nPaint,03/25/2026\nSand,03/04/2026\n',
  'dots and commas': 'Task;Due;Cost\nPaint;02.03.2026;12,50\nSand;03.04.2026;7,25\n',
  'ISO dates and points': 'Task,Due,Cost\nPaint,2026-03-25,12.50\nSand,2026-04-03,7.25\n',
};

it.each([
  ['day first', 'en-US', 'UTC', 'en-GB'],
  ['day first', 'en-US', 'America/Chicago', 'en-GB'],
  ['day first', 'en-US', 'Asia/Kolkata', 'en-IN'],
  ['day first', 'en-AU', 'Europe/London', 'en-AU'],
  ['day first', 'ja-JP', 'Asia/Tokyo', 'en-GB'],
  ['month first', 'en-GB', 'Europe/London', 'en-US'],
  ['dots and commas', 'en-US', 'UTC', 'en-DE'],
  ['dots and commas', 'de', 'Europe/Vienna', 'de-AT'],
  ['dots and commas', 'de-CH', 'Europe/Zurich', 'de-DE'],
  ['ISO dates and points', 'de-DE', 'Europe/Berlin', 'de-DE'],
  ['ISO dates and points', 'en-US', 'Europe/Berlin', 'en-GB'],
  ['ISO dates and points', 'en-US', 'America/New_York', 'en-US'],
  ['ISO dates and points', 'en-US', 'Asia/Tokyo', 'en-CA'],
  ['ISO dates and points', undefined, 'UTC', 'en-US'],
])('gives sheets with %s, for someone with %s in %s, the locale %s', async (sheet, own, timezone, locale) => {
  const { proposal } = await infer({ 'tasks.csv': SHEETS[sheet] }, { own_locale: own, timezone });
  expect(loadDefinition(appYaml(proposal)).app.locale).toBe(locale);
});

it('follows the answer about dates, and above all a stated locale', async () => {
  const localeOf = async (files, options = {}) => (await infer(files, options)).proposal.locale;
  expect(await localeOf({ 'tasks.csv': 'Task,Due\nSand,03/04/2026\n' }, { dates: 'dmy' })).toBe('en-GB');
  expect(await localeOf({ 'tasks.csv': SHEETS['day first'] }, { locale: 'fr-CA' })).toBe('fr-CA');
});

it('keeps the plural of a table in a language other than English', async () => {
  const corrections = { locale: 'de-DE', tables: { 0: { label: 'Job', entity: 'task' } } };
  const { proposal } = await infer({ 'tasks.csv': SHEETS['day first'] }, corrections);
  expect(loadDefinition(appYaml(proposal)).app.entities.get('task').plural).toBe('Jobs');
});

it('keeps the name of a German table once its singular is given, and labels the roles in German', async () => {
  const corrections = { locale: 'de-DE', tables: { 0: { label: 'Auftrag' } } };
  const { proposal } = await infer({ 'Aufträge.csv': SHEETS['dots and commas'] }, corrections);
  const { entities, roles } = loadDefinition(appYaml(proposal)).app;
  expect(entities.get('auftrag').plural).toBe('Aufträge');
  expect(roles.get('editor').label).toBe('Bearbeitende');
});

it('gives no English plural to the file of someone who reads German', () => {
  const pluralIn = (language) => subjectOf({ file: 'Ersatzteile.csv', sheet: null, language }, true).plural;
  expect(pluralIn('de')).toBe('Ersatzteile');
  expect(subjectOf({ file: 'order.csv', sheet: null }, true).plural).toBe('Orders');
});
