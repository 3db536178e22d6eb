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

export function workbookOf(
  sheets: Record<string, TestCell[][]>,
  { date1904 = false, strings = '', merged = [] } = {},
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
    `<worksheet><sheetData>${sheets[name].map((cells, row) => `<row r="${row + 1}">${rowXml(cells, row)}</row>`).join('')}</sheetData>${merges}</worksheet>`,
  ]);
  const relation = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`;
  return zipOf({
    ...Object.fromEntries(parts),
    '_rels/.rels': `<Relationships>${relation('a', 'officeDocument', 'xl/workbook.xml')}</Relationships>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, index) => relation(`s${index}`, 'worksheet', `s${index}.xml`)).join('')}
      ${relation('y', 'styles', '/xl/styles.xml')}${relation('t', 'sharedStrings', 'strings.xml')}</Relationships>`,
    'xl/workbook.xml': `<workbook><workbookPr date1904="${date1904}"/><sheets>
      ${names.map((name, index) => `<sheet name="${name}" r:id="s${index}"/>`).join('')}</sheets></workbook>`,
    'xl/strings.xml': `<sst>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet>
      <numFmts>${formats.map((code, index) => `<numFmt numFmtId="${200 + index}" formatCode='${code}'/>`).join('')}</numFmts>
      <cellXfs><xf numFmtId="0"/>${formats.map((_, index) => `<xf numFmtId="${200 + index}"/>`).join('')}</cellXfs></styleSheet>`,
  });
}
