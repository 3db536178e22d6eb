// Times `init --from` on a workbook with ten columns of formulas, and on the same workbook with their values alone.
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { draw, numbers } from './data.mjs';
import { describeMachine, scratchIn } from './harness.mjs';
import { measure, MEASURES } from './measure-command.mjs';
import { commandOnSizes } from './options.mjs';
import { table } from './report.mjs';

const PRODUCTS = 200;
const FIRST_DAY = 45_000;
const priceOf = (product) => draw(product, 0, 10_000) + 100;
const rounded = (numerator, denominator) => Math.floor((2 * numerator + denominator) / (2 * denominator));
const isoDay = (serial) => new Date(Date.UTC(1899, 11, 30 + serial)).toISOString();

const HEADERS =
  'Order,Date,Customer,Product,Qty,Discount,Price,Net,VAT,Shipping,Gross,Due,Month,Size,Label,Sold so far';

/** A cell is a value, or `{value, formula, isDate}`. Money is worked out in cents. */
function* orders(rows) {
  yield HEADERS.split(',');
  let sold = 0;
  for (const number of numbers(1, rows)) {
    const r = number + 1;
    const [day, product] = [FIRST_DAY + draw(number, 1, 1000), 1 + draw(number, 2, PRODUCTS)];
    const [customer, quantity, discount] = [
      `Customer ${draw(number, 3, 5000)}`,
      1 + draw(number, 4, 40),
      5 * draw(number, 5, 4),
    ];
    const net = rounded(quantity * priceOf(product) * (100 - discount), 100);
    const [vat, shipping] = [rounded(net * 19, 100), net >= 25_000 ? 0 : 750];
    yield [
      ...[number, { value: day, isDate: true }, customer, `P-${product}`, quantity, discount / 100],
      { formula: `VLOOKUP(D${r},Products!$A:$B,2,FALSE)`, value: priceOf(product) / 100 },
      { formula: `ROUND(E${r}*G${r}*(1-F${r}),2)`, value: net / 100 },
      { formula: `ROUND(H${r}*0.19,2)`, value: vat / 100 },
      { formula: `IF(H${r}&gt;=250,0,7.5)`, value: shipping / 100 },
      { formula: `SUM(H${r}:J${r})`, value: (net + vat + shipping) / 100 },
      { formula: `B${r}+30`, value: day + 30, isDate: true },
      { formula: `TEXT(B${r},"yyyy-mm")`, value: isoDay(day).slice(0, 7) },
      { formula: `IF(E${r}&gt;20,"Large","Small")`, value: quantity > 20 ? 'Large' : 'Small' },
      { formula: `UPPER(C${r})&amp;" / "&amp;A${r}`, value: `${customer.toUpperCase()} / ${number}` },
      { formula: `SUM(E$2:E${r})`, value: (sold += quantity) },
    ];
  }
}

function* products() {
  yield ['Code', 'Price'];
  for (const product of numbers(1, PRODUCTS)) yield [`P-${product}`, priceOf(product) / 100];
}

function* sheetXml(rows, hasFormulas) {
  let [row, xml] = [0, '<worksheet><sheetData>'];
  for (const cells of rows) {
    xml += `<row r="${++row}">`;
    for (const [position, cell] of cells.entries()) {
      const { value, formula, isDate } = typeof cell === 'object' ? cell : { value: cell };
      const kind = isDate ? ' s="1"' : typeof value === 'string' ? ' t="str"' : '';
      const written = hasFormulas && formula ? `<f>${formula}</f>` : '';
      xml += `<c r="${String.fromCharCode(65 + position)}${row}"${kind}>${written}<v>${value}</v></c>`;
    }
    xml += '</row>';
    if (row % 1000 > 0) continue;
    yield xml;
    xml = '';
  }
  yield `${xml}</sheetData></worksheet>`;
}

function writeWorkbook(file, rows, hasFormulas) {
  const sheets = { Orders: orders(rows), Products: products() };
  const names = Object.keys(sheets);
  const relation = (type, id) => `<Relationship Id="${id}" Type="x/${type}" Target="/xl/${id}.xml"/>`;
  const parts = {
    '_rels/.rels': `<Relationships>${relation('officeDocument', 'workbook')}</Relationships>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${relation('styles', 'styles')}${names.map((name) => relation('worksheet', name)).join('')}</Relationships>`,
    'xl/workbook.xml': `<workbook><sheets>${names.map((name) => `<sheet name="${name}" r:id="${name}"/>`).join('')}</sheets></workbook>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
  };
  const zip = new ZipFile();
  for (const [path, xml] of Object.entries(parts)) zip.addBuffer(Buffer.from(xml), path);
  for (const name of names)
    zip.addReadStream(
      Readable.from(sheetXml(sheets[name], hasFormulas), { objectMode: false }),
      `xl/${name}.xml`,
    );
  zip.end();
  return pipeline(zip.outputStream, createWriteStream(file));
}

const command = commandOnSizes('node bench/workbook.mjs', [100_000]).parse();
const results = [];
for (const rows of command.processedArgs[0]) {
  const { folder, remove } = scratchIn(command.opts().cache);
  for (const formulas of [0, 10]) {
    const file = join(folder, `orders${formulas}.xlsx`);
    await writeWorkbook(file, rows, formulas > 0);
    const loaded = ({ tables: [{ columns, rows: count }] }) =>
      columns.filter(({ formula }) => formula?.carried && formula.agree === rows).length === formulas &&
      count;
    const init = ['init', join(folder, `app${formulas}`), '--from', file];
    results.push(
      await measure(init, loaded, rows, file, formulas > 0 ? 'init, ten formulas' : 'init, values alone'),
    );
  }
  remove();
}
console.log(`${describeMachine()}.\n`);
console.log(table(MEASURES, results));
