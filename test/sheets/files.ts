import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { scratchFolder } from '../support/databases.ts';

/** A new folder with these files. */
export function folderOf(files: Record<string, string | Uint8Array> = {}) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

export function fileOf(name: string, content: string | Uint8Array) {
  return join(folderOf({ [name]: content }), name);
}

export function zipOf(parts: Record<string, string>) {
  const zip = new ZipFile();
  for (const [path, text] of Object.entries(parts)) zip.addBuffer(Buffer.from(text), path);
  zip.end();
  return buffer(zip.outputStream);
}

/** Text, a number, a number with its format, or the XML of a cell after its reference. */
type TestCell = string | number | null | [number, string] | { xml: string };

/** `before` and `after` are XML around each sheet's cells (`after` also by sheet), `settings` is the workbook's, and `parts` are further files. */
export function workbookOf(
  sheets: Record<string, TestCell[][]>,
  {
    date1904 = false,
    strings = '',
    merged = [],
    hiddenRows = [],
    before = '',
    after = '' as string | Record<string, string>,
    settings = '',
    parts: further = {},
  } = {},
) {
  const formats: string[] = [];
  const cellXml = (cell: TestCell) => {
    if (typeof cell === 'string') return ` t="inlineStr"><is><t>${cell}</t></is>`;
    if (typeof cell === 'number') return `><v>${cell}</v>`;
    if (Array.isArray(cell)) return ` s="${formats.push(cell[1])}"><v>${cell[0]}</v>`;
    return cell?.xml ?? '>';
  };
  const rowXml = (cells: TestCell[], row: number) =>
    cells.map((cell, at) => `<c r="${String.fromCharCode(65 + at)}${row + 1}"${cellXml(cell)}</c>`).join('');
  const merges = `<mergeCells>${merged.map((range) => `<mergeCell ref="${range}"/>`).join('')}</mergeCells>`;
  const names = Object.keys(sheets);
  const parts = names.map((name, index) => [
    `xl/s${index}.xml`,
    `<worksheet>${before}<sheetData>${sheets[name].map((cells, row) => `<row r="${row + 1}" hidden="${hiddenRows.includes(row + 1)}">${rowXml(cells, row)}</row>`).join('')}</sheetData>${merges}${typeof after === 'string' ? after : (after[name] ?? '')}</worksheet>`,
  ]);
  const relation = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`;
  return zipOf({
    ...Object.fromEntries(parts),
    ...further,
    '_rels/.rels': `<Relationships>${relation('a', 'officeDocument', 'xl/workbook.xml')}</Relationships>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, index) => relation(`s${index}`, 'worksheet', `s${index}.xml`)).join('')}
      ${relation('y', 'styles', '/xl/styles.xml')}${relation('t', 'sharedStrings', 'strings.xml')}
      ${relation('p', 'person', 'people.xml')}</Relationships>`,
    'xl/workbook.xml': `<workbook><workbookPr date1904="${date1904}"/><sheets>
      ${names.map((name, index) => `<sheet name="${name}" r:id="s${index}"/>`).join('')}</sheets>${settings}</workbook>`,
    'xl/strings.xml': `<sst>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet>
      <numFmts>${formats.map((code, index) => `<numFmt numFmtId="${200 + index}" formatCode='${code}'/>`).join('')}</numFmts>
      <cellXfs><xf numFmtId="0"/>${formats.map((_, index) => `<xf numFmtId="${200 + index}"/>`).join('')}</cellXfs></styleSheet>`,
  });
}

/** The options of `workbookOf` that give its first sheet these links and notes, by their cells. */
export function annotations(links: Record<string, string>, notes: Record<string, string> = {}) {
  const targets = Object.entries(links).map(
    ([cell, target]) =>
      `<Relationship Id="${cell}" Type="x/hyperlink" Target="${target}" TargetMode="External"/>`,
  );
  const comments = Object.entries(notes).map(
    ([cell, text]) => `<comment ref="${cell}"><text><r><t>${text}</t></r></text></comment>`,
  );
  const cells = Object.keys(links).map((cell) => `<hyperlink r:id="${cell}" ref="${cell}"/>`);
  return {
    after: `<hyperlinks>${cells.join('')}</hyperlinks>`,
    parts: {
      'xl/_rels/s0.xml.rels': `<Relationships>${targets.join('')}
        <Relationship Id="n" Type="x/comments" Target="notes.xml"/>
        <Relationship Id="t" Type="x/threadedComment" Target="threads.xml"/></Relationships>`,
      'xl/notes.xml': `<comments><authors><author>Ann</author></authors><commentList>${comments.join('')}</commentList></comments>`,
    },
  };
}

/** A cell with a formula and the result that is saved for it, if any. */
export function formula(text: string, result?: string | number) {
  const type = typeof result !== 'string' ? '' : result.startsWith('#') ? ' t="e"' : ' t="str"';
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return { xml: `${type}><f>${escaped}</f>${result === undefined ? '' : `<v>${result}</v>`}` };
}

/** The setting by which a workbook asks for its formulas to be worked out when it is opened. */
export const RECALCULATED = { settings: '<calcPr calcId="124519" fullCalcOnLoad="1"/>' };
