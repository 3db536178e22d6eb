import { formula } from './files.ts';

type Cell = Parameters<typeof import('./files.ts').workbookOf>[0][string][number][number];

/**
 * Adds columns of formulas to a header and its rows. In a formula, `{r}` is its row, `{p}` the row above and `{n}` the
 * next. The results are what a spreadsheet program would have saved; an object stands for a cell that has something else.
 */
export function withFormulas(
  [header, ...rows]: Cell[][],
  columns: Record<string, [string, (string | number | { cell: Cell })[]]>,
): Cell[][] {
  const cellsOf = (index: number) =>
    Object.values(columns).map(([text, results]) => {
      const result = results[index];
      const written = text.replace(/\{([prn])\}/g, (_, row) => `${index + 1 + 'prn'.indexOf(row)}`);
      return typeof result === 'object' ? result.cell : formula(written, result);
    });
  return [[...header, ...Object.keys(columns)], ...rows.map((row, index) => [...row, ...cellsOf(index)])];
}

export const PRODUCTS = [
  ['Code', 'Name', 'Price'],
  ['A1', 'Hook', 2.5],
  ['B2', 'Rope', 10],
  ['C3', 'Clamp', 4],
];

/** Row 4 of Total is typed over, and the last column has a function that no app has. */
export const SHOP = {
  Sales: withFormulas(
    [
      ['Buyer', 'Item', 'Qty'],
      ['Ann', 'A1', 2],
      ['Bob', 'B2', 1],
      ['Cy', 'A1', 4],
      ['Dee', 'C3', 3],
      ['Eve', 'B2', 2],
    ],
    {
      Price: ['VLOOKUP(B{r},Products!$A$2:$C$9,3,FALSE)', [2.5, 10, 2.5, 4, 10]],
      Total: ['C{r}*D{r}', [5, 10, { cell: 9 }, 12, 20]],
      Share: ['E{r}/SUM(E$2:E$6)', [5 / 56, 10 / 56, 9 / 56, 12 / 56, 20 / 56]],
      Spread: ['BESSELJ(C{r},1)', [0.58, 0.44, -0.07, 0.34, 0.58]],
    },
  ),
  Products: PRODUCTS,
};
