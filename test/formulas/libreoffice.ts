import { execFile } from 'node:child_process';
import { createWriteStream } from 'node:fs';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { ZipFile } from 'yazl';
import { letterOf } from './random-workbook.ts';

export type Cell = string | number | boolean | null | { formula: string };

const OFFICE = 'http://schemas.openxmlformats.org';
const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function cellXml(cell: Cell, name: string): string {
  if (cell === null) return '';
  if (typeof cell === 'object') return `<c r="${name}"><f>${escaped(cell.formula)}</f></c>`;
  if (typeof cell === 'string')
    return `<c r="${name}" t="inlineStr"><is><t xml:space="preserve">${escaped(cell)}</t></is></c>`;
  return `<c r="${name}" t="${typeof cell === 'boolean' ? 'b' : 'n'}"><v>${Number(cell)}</v></c>`;
}

function partsOf(sheets: Record<string, Cell[][]>): Record<string, string> {
  const names = Object.keys(sheets);
  const related = (links: string[][]) =>
    `<Relationships xmlns="${OFFICE}/package/2006/relationships">${links
      .map(
        ([id, type, target]) =>
          `<Relationship Id="${id}" Type="${OFFICE}/officeDocument/2006/relationships/${type}" Target="${target}"/>`,
      )
      .join('')}</Relationships>`;
  const typed = (part: string, type: string) =>
    `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  const rowXml = (cells: Cell[], index: number) =>
    `<row r="${index + 1}">${cells.map((cell, at) => cellXml(cell, letterOf(at) + (index + 1))).join('')}</row>`;
  const main = `xmlns="${OFFICE}/spreadsheetml/2006/main"`;
  return {
    '[Content_Types].xml': `<Types xmlns="${OFFICE}/package/2006/content-types">
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
      ${typed('workbook', 'sheet.main')}${names.map((name) => typed(name, 'worksheet')).join('')}</Types>`,
    '_rels/.rels': related([['book', 'officeDocument', 'xl/workbook.xml']]),
    'xl/_rels/workbook.xml.rels': related(names.map((name) => [name, 'worksheet', `${name}.xml`])),
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${OFFICE}/officeDocument/2006/relationships"><sheets>${names
      .map((name, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="${name}"/>`)
      .join('')}</sheets></workbook>`,
    ...Object.fromEntries(
      names.map((name) => [
        `xl/${name}.xml`,
        `<worksheet ${main}><sheetData>${sheets[name].map(rowXml).join('')}</sheetData></worksheet>`,
      ]),
    ),
  };
}

/** Writes a workbook with no results in it, and gives the texts that LibreOffice works out for its first sheet. */
export async function recomputed(soffice: string, sheets: Record<string, Cell[][]>): Promise<string[][]> {
  const folder = await mkdtemp(join(tmpdir(), 'ninefold-calc-'));
  try {
    const zip = new ZipFile();
    for (const [name, xml] of Object.entries(partsOf(sheets))) zip.addBuffer(Buffer.from(xml), name);
    zip.end();
    await pipeline(zip.outputStream, createWriteStream(join(folder, 'book.xlsx')));
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile')).href}`;
    // Tabs between cells, and UTF-8.
    const filter = 'csv:Text - txt - csv (StarCalc):9,34,76';
    await promisify(execFile)(soffice, ['--headless', profile, '--convert-to', filter, 'book.xlsx'], {
      cwd: folder,
      env: { ...process.env, LC_ALL: 'en_US.UTF-8' },
    });
    const lines = (await readFile(join(folder, 'book.csv'), 'utf8')).split('\n');
    return lines.slice(0, -1).map((line) => line.split('\t'));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
