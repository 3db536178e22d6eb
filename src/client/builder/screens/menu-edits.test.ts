import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { allScreens } from '../../../core/access/screen-views.ts';
import { loadOrRefuse } from '../../../core/editing/draft.ts';
import { makeEdit } from '../../../core/editing/edits.ts';
import { DEFAULT_LIMITS as limits } from '../../../core/limits.ts';
import { moveScreen, newScreenName } from './menu-edits.ts';

const SOURCE = `format: 1
app: { name: Shop }
entities:
  order: { fields: { name: text } }
  # Who supplies us.
  supplier: { fields: { name: text } }
  product: { fields: { name: text } }
  shelf: { fields: { name: text } }
screens:
  orders: { type: table, entity: order }
  order_page: { type: record, entity: order, sections: { Order: [name] } }
  product: { type: form, label: Suggest a product, entity: product }
`;
const start = loadOrRefuse(SOURCE, limits);
const labels = (app: typeof start) => allScreens(app).map(({ label }) => label);

function move(app: typeof start, from: number, to: number) {
  const menu = allScreens(app);
  return makeEdit({ app, applied: app, limits }, ...moveScreen(app, menu[from]!.name, menu[to]!.name)!);
}

describe('the order of the menu', () => {
  it('is the one that was asked for, after any moves', () => {
    const position = fc.integer({ min: 0, max: 4 });
    const property = fc.property(fc.array(fc.tuple(position, position), { maxLength: 4 }), (moves) => {
      let app = start;
      for (const [from, to] of moves.filter(([from, to]) => from !== to)) {
        const before = labels(app);
        app = move(app, from, to);
        expect(labels(app)).toEqual(before.toSpliced(from, 1).toSpliced(to, 0, before[from]!));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('takes a screen into the section that it is moved to, and leaves the others as they are', () => {
    const scattered = loadOrRefuse(
      `${SOURCE}  open: { type: table, section: Work, entity: order }
  ask: { type: form, section: Rare, entity: order }
  late: { type: table, section: Work, entity: order }
`,
      limits,
    );
    const menuOf = (app: typeof start) => allScreens(app).map(({ label, section }) => ({ label, section }));
    const position = fc.integer({ min: 0, max: menuOf(scattered).length - 1 });
    const property = fc.property(fc.array(fc.tuple(position, position), { maxLength: 3 }), (moves) => {
      let app = scattered;
      for (const [from, to] of moves.filter(([from, to]) => from !== to)) {
        const before = menuOf(app);
        const { section } = before[to]!;
        const onlyCrosses = Math.abs(from - to) === 1 && before[from]!.section !== section;
        app = move(app, from, to);
        expect(menuOf(app)).toEqual(
          before.toSpliced(from, 1).toSpliced(onlyCrosses ? from : to, 0, { ...before[from]!, section }),
        );
      }
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('writes a table out only where it passes a screen, and keeps its address', () => {
    expect(move(start, 4, 2).screens).toHaveLength(2);
    const app = move(start, 2, 0);
    expect(app.source).toContain(
      'screens:\n  supplier: { type: table, label: Suppliers, entity: supplier }\n',
    );
    expect(app.screens[0]!.path).toBe('/supplier');
  });

  it('gives a new screen a name that takes no table’s address', () => {
    expect(['Shelf', 'Orders', 'API', 'Late'].map((label) => newScreenName(start, label))).toEqual([
      'shelf_2',
      'orders_2',
      'api_2',
      'late',
    ]);
  });
});
