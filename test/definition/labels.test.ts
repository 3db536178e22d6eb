import { expect, it } from 'vitest';
import { addTableEdit } from '../../src/client/builder/tables/table-edits.ts';
import { definition, load } from '../support/app.ts';
import { after } from './edit-support.ts';

const listsOf = (source: string) =>
  [...load(source).entities.get('zakaz')!.lists.values()].map(({ label }) => label);

it('labels a list as it is told to, or else after its table', () => {
  const source = definition(`
entities:
  zakaz:
  oplata:
    label: Оплата
    plural: Оплаты
    fields:
      a: { type: ref, to: zakaz, inverse: oplatas }
      b: { type: ref, to: zakaz, label: Аванс, inverse: oplatas_by_b }
      c: { type: ref, to: zakaz, inverse: vozvraty, inverse_label: Возвраты }
      d: { type: ref, to: zakaz, inverse: late_ones }
`);
  expect(listsOf(source)).toEqual(['Оплаты', 'Оплаты (Аванс)', 'Возвраты', 'Late ones']);
  const app = load(source);
  const owner = { entity: app.entities.get('zakaz')!, list: 'pozitsii', label: 'Позиции' };
  expect(listsOf(after(source, addTableEdit(app, 'Позиция', 'Позиции', owner))).at(-1)).toBe('Позиции');
});

it('calls those who use the app people, apart from a table of people that the app has itself', () => {
  const source = definition('entities:\n  task:\n');
  expect(load(source).user).toMatchObject({ label: 'Person', plural: 'People' });
  expect(load(after(source, addTableEdit(load(source), 'Person'))).user.plural).toBe('People who sign in');
});
