import { describe, expect, it } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { excelFormula } from '../../src/sheets/read/ods-formulas.ts';
import { openFile } from '../../src/sheets/read/open-file.ts';
import { fileOf, zipOf } from './files.ts';
import { infer } from './infer.ts';

function odsOf(body: string, { styles = '', manifest = '' } = {}) {
  return zipOf({
    'META-INF/manifest.xml': `<manifest:manifest><manifest:file-entry manifest:full-path="/"
      manifest:media-type="application/vnd.oasis.opendocument.spreadsheet"/>${manifest}</manifest:manifest>`,
    'content.xml': `<office:document-content><office:automatic-styles>${styles}</office:automatic-styles>
      <office:body><office:spreadsheet>${body}</office:spreadsheet></office:body></office:document-content>`,
  });
}

const cell = (attributes: string, inside = '') =>
  `<table:table-cell ${attributes}>${inside}</table:table-cell>`;
const text = (inside: string, attributes = '') =>
  cell(`office:value-type="string" ${attributes}`, `<text:p>${inside}</text:p>`);
const number = (value: number, attributes = '') =>
  cell(`office:value-type="float" office:value="${value}" ${attributes}`);
const row = (cells: string[], attributes = '') =>
  `<table:table-row ${attributes}>${cells.join('')}</table:table-row>`;
const sheet = (name: string, ...rows: string[]) =>
  `<table:table table:name="${name}">${rows.join('')}</table:table>`;
const open = async (content: Promise<Buffer>) =>
  openFile({ name: 'a.ods', path: fileOf('a.ods', await content) }, { limits: DEFAULT_LIMITS });

describe('an .ods workbook', () => {
  it('gives its values, formats, links, notes and hidden parts', async () => {
    const styles = `<number:currency-style style:name="N1"><number:number number:decimal-places="2"/>
        <number:currency-symbol>€</number:currency-symbol></number:currency-style>
      <number:number-style style:name="N2"><number:number number:decimal-places="0" number:min-integer-digits="5"/></number:number-style>
      <style:style style:name="euro" style:family="table-cell" style:data-style-name="N1"/>
      <style:style style:name="zip" style:family="table-cell" style:data-style-name="N2"/>`;
    const date = (value: string) => cell(`office:value-type="date" office:date-value="${value}"`);
    const note =
      '<office:annotation><dc:date>2024-01-01</dc:date><text:p>With tax</text:p></office:annotation>';
    const body =
      sheet('Empty') +
      sheet(
        'Parts',
        '<table:table-column/><table:table-column table:default-cell-style-name="euro" table:visibility="collapse"/>',
        row([
          text('Part'),
          cell('office:value-type="string"', `${note}<text:p>Price</text:p>`),
          text('Zip'),
          text('Made'),
        ]),
        row([
          text('<text:a xlink:href="https://example.com/a">Big<text:s text:c="2"/>peg</text:a>'),
          number(1.5),
          number(1067, 'table:style-name="zip"'),
          date('1850-03-01'),
        ]),
        row(
          [text('Rope'), number(2), number(80331, 'table:style-name="zip"'), date('2024-02-29')],
          'table:number-rows-repeated="2"',
        ),
        row([cell('table:number-columns-repeated="16384"')], 'table:number-rows-repeated="1048570"'),
      );
    const { proposal, rows, notices } = await infer({ 'a.ods': await odsOf(body, { styles }) });
    expect(rows.part).toEqual([
      ['Big  peg', '1.50', '01067', '1850-03-01', 'https://example.com/a'],
      ['Rope', '2.00', '80331', '2024-02-29', null],
      ['Rope', '2.00', '80331', '2024-02-29', null],
    ]);
    expect(proposal.tables[0].columns[1]).toMatchObject({ currency: 'EUR', help: 'With tax' });
    expect(notices).toContain('the column Price is hidden');
  });

  it('gives its validations, merges and named ranges', async () => {
    const validation = (name: string, condition: string) =>
      `<table:content-validation table:name="${name}" table:condition="of:${condition}" table:base-cell-address="A.B2">
        <table:error-message table:display="true" table:message-type="warning"><text:p>Look again</text:p></table:error-message>
      </table:content-validation>`;
    const [source] = await open(
      odsOf(
        validation('list', 'cell-content-is-in-list(&quot;Open&quot;;&quot;Done&quot;)') +
          validation('range', 'cell-content-is-whole-number() and cell-content-is-between(1,MAX([.A2];5))') +
          sheet(
            'A',
            row([text('Title', 'table:number-columns-spanned="2"')]),
            row(
              ['list', 'range'].map((name) => cell(`table:content-validation-name="${name}"`)),
              'table:number-rows-repeated="500"',
            ),
          ) +
          `<table:named-range table:name="Rate" table:cell-range-address="$'My rates'.$B$1"/>
           <table:database-range table:name="Tickets" table:target-range-address="A.A1:A.B9"/>`,
      ),
    );
    expect(source.validations).toMatchObject([
      {
        type: 'list',
        formulas: ['"Open,Done"'],
        alert: 'warning',
        error: { text: 'Look again' },
        ranges: [{ firstRow: 2, lastRow: 501 }],
      },
      { type: 'whole', operator: 'between', formulas: ['1', 'MAX(A2,5)'], row: 2, position: 1 },
    ]);
    expect(source.merges).toEqual([{ position: 0, lastPosition: 1, firstRow: 1, lastRow: 1 }]);
    expect(source.workbook.names).toEqual([{ name: 'Rate', text: "'My rates'!$B$1", sheet: null }]);
    expect(source.tableRanges).toMatchObject([{ name: 'Tickets', lastPosition: 1, lastRow: 9 }]);
  });

  it.each([
    ["of:=IF([.A2]>0;\"a;[.B1]\";[$'It''s'.$B$1:.$C$9])", "IF(A2>0,\"a;[.B1]\",'It''s'!$B$1:$C$9)"],
    ['of:=COM.MICROSOFT.IFS([$Rates.A$1:.A$1048576]=1;{1;2|3;4})', 'IFS(Rates!A:A=1,{1,2;3,4})'],
    ['of:=IFERROR([.#REF!];#DIV/0!)', 'IFERROR(#REF!,#DIV/0!)'],
    ['msoxl:=SUM(Rates!A1:A3,2)', 'SUM(Rates!A1:A3,2)'],
  ])('spells %s as Excel does', (written, spelled) => {
    expect(excelFormula(written)).toBe(spelled);
  });

  it('is refused at once if its repeats come to too much, or it is locked', async () => {
    const repeated = row(
      [text('x', 'table:number-columns-repeated="1000"')],
      'table:number-rows-repeated="1000000"',
    );
    await expect(open(odsOf(sheet('A', repeated)))).rejects.toThrow(/unzips to [\d,]+ bytes/);
    await expect(open(odsOf('', { manifest: '<manifest:encryption-data/>' }))).rejects.toThrow(
      'locked with a password',
    );
  });
});
