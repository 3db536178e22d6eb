// Times `init --from`, with and without `--split`, and `import` into SQLite on generated CSV files of 10 columns, with the built command.
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { draw, writeCsv } from './data.mjs';
import { describeMachine, scratchIn } from './harness.mjs';
import { measure, MEASURES } from './measure-command.mjs';
import { commandOnSizes } from './options.mjs';
import { table } from './report.mjs';

function order(number) {
  const at = new Date(Date.UTC(2018, 0, 1) + draw(number, 0, 200_000_000) * 1000).toISOString();
  return {
    'Order ID': number,
    Customer: `Customer ${draw(number, 1, 50_000)}`,
    Email: `person${number}@example.com`,
    Status: ['new', 'paid', 'sent', 'lost'][draw(number, 2, 4)],
    Quantity: draw(number, 3, 500),
    Amount: (draw(number, 4, 10_000_000) / 100).toFixed(2),
    Ordered: at.slice(0, 10).split('-').reverse().join('/'),
    Updated: at.slice(0, 19).replace('T', ' '),
    Paid: ['yes', 'no'][draw(number, 5, 2)],
    Note: `"Leave at door ${draw(number, 6, 1_000_000)}, ring twice"`,
  };
}

/** A line of an order, with the details of the order, its customer and its product. One customer in 100 moves halfway. */
function line(number, rows) {
  const id = Math.ceil(number / 3);
  const [customer, product] = [draw(id, 0, 50_000), draw(number, 1, 2000)];
  const hasMoved = customer % 100 === 0 && number > rows / 2;
  return {
    'Order ID': id,
    'Order date': new Date(Date.UTC(2018, 0, 1 + draw(id, 2, 2000))).toISOString().slice(0, 10),
    Customer: `Customer ${customer}`,
    'Customer email': `person${customer}@example.com`,
    'Customer city': `Town ${draw(customer, hasMoved ? 3 : 4, 900)}`,
    SKU: `P-${product}`,
    'Product name': `Product ${product}`,
    Price: (draw(product, 5, 100_000) / 100).toFixed(2),
    Quantity: draw(number, 6, 500),
    Note: `"Leave at door ${draw(number, 7, 1_000_000)}, ring twice"`,
  };
}

const command = commandOnSizes('node bench/import.mjs', [250_000, 500_000, 1_000_000]).parse();
const results = [];
for (const rows of command.processedArgs[0]) {
  const { folder, remove } = scratchIn(command.opts().cache);
  const [file, first, second] = ['orders.csv', 'first', 'second'].map((name) => join(folder, name));
  writeCsv(file, rows, order);
  const init = ['init', first, '--from', file, '--timezone', 'Europe/Berlin'];
  results.push(await measure(init, ({ tables }) => tables[0].rows, rows, file));
  mkdirSync(second);
  copyFileSync(join(first, 'app.yaml'), join(second, 'app.yaml'));
  results.push(await measure(['import', second, 'order', file], ({ created }) => created, rows, file));
  writeCsv(file, rows, (number) => line(number, rows));
  for (const flags of [[], ['--split']]) {
    const flat = ['init', join(folder, `flat${flags.length}`), '--from', file, ...flags];
    const name = ['init', ...flags, 'of a flat sheet'].join(' ');
    results.push(
      await measure(
        flat,
        ({ tables, splits }) => splits[0].parts.length === 3 && tables[0].rows,
        rows,
        file,
        name,
      ),
    );
  }
  remove();
}
console.log(`${describeMachine()}.\n`);
console.log(table(MEASURES, results));
