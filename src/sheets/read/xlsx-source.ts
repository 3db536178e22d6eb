import type { Limits } from '../../core/limits.ts';
import { sheetWords } from '../../core/words/topics.ts';
import { unreadable, type InputFile, type Merge, type Source } from './source.ts';
import { XlsxArchive } from './xlsx-archive.ts';
import { readStyles } from './xlsx-formats.ts';
import { readMerges, readSheet, TextGatherer } from './xlsx-sheet.ts';

async function readSharedStrings(archive: XlsxArchive, part: string): Promise<string[]> {
  const strings: string[] = [];
  const gatherer = new TextGatherer();
  await archive.parse(part, {
    open: (tag) => gatherer.open(tag),
    text: gatherer.text,
    close(tag) {
      gatherer.close(tag);
      if (tag === 'si') strings.push(gatherer.take());
    },
  });
  return strings;
}

export async function findWorkbookPart(archive: XlsxArchive): Promise<string> {
  const relations = [...(await archive.relationsOf('')).values()];
  const part = relations.find((relation) => relation.type === 'officeDocument')?.part ?? '';
  if (/workbook[^/]*\.xml$/i.test(part)) return part;
  const otherWorkbook = part.endsWith('.bin') || archive.sizeOf('content.xml') !== undefined;
  throw unreadable(archive.file, (words) => (otherWorkbook ? words.otherWorkbook : words.archive));
}

/** One source for each worksheet, in the workbook's order. */
export async function openXlsx(file: InputFile, limits: Limits): Promise<Source[]> {
  const archive = await XlsxArchive.open(file, limits);
  const workbookPart = await findWorkbookPart(archive);
  const relations = await archive.relationsOf(workbookPart);

  const sheets: { name: string; part: string; hidden: boolean }[] = [];
  let date1904 = false;
  await archive.parse(workbookPart, {
    open(tag, attributes) {
      if (tag === 'workbookPr') date1904 ||= attributes.date1904 === '1' || attributes.date1904 === 'true';
      if (tag !== 'sheet') return;
      const id = Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];
      const relation = relations.get(id ?? '');
      const hidden = (attributes.state ?? 'visible') !== 'visible';
      if (relation?.type === 'worksheet')
        sheets.push({ name: attributes.name ?? '', part: relation.part, hidden });
    },
  });

  const partOf = (type: string): string | undefined =>
    [...relations.values()].find((relation) => relation.type === type && archive.sizeOf(relation.part))?.part;
  const [stringsPart, stylesPart] = [partOf('sharedStrings'), partOf('styles')];
  const workbook = {
    archive,
    strings: stringsPart ? await readSharedStrings(archive, stringsPart) : [],
    styles: stylesPart ? await readStyles(archive, stylesPart, date1904) : [],
  };

  const merges: Merge[][] = [];
  for (const { part } of sheets) merges.push(await readMerges(archive, part));

  return sheets.map(({ name, part, hidden }, index) => ({
    file: file.name,
    sheet: name,
    locale: file.locale,
    encoding: null,
    delimiter: null,
    bytes: archive.sizeOf(part) ?? 0,
    exact: false,
    notices: hidden ? [sheetWords(file.locale).hiddenSheet] : [],
    merges: merges[index],
    read: (listener) => readSheet(workbook, part, listener),
  }));
}
