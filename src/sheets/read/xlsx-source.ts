import { sheetMessages } from '../../core/messages/topics.ts';
import { unreadable, type SheetSource } from './source.ts';
import { isTrue, relationNamed, type XlsxArchive } from './xlsx-archive.ts';
import { readFormatSamples } from './xlsx-blanks.ts';
import { readStyles } from './xlsx-formats.ts';
import { readLayout } from './xlsx-layout.ts';
import { readWorkbookFacts } from './xlsx-names.ts';
import { readNotes, readPeople } from './xlsx-notes.ts';
import { findUncalculated, readSheet } from './xlsx-sheet.ts';
import { readPivots, readTableRanges } from './xlsx-tables.ts';
import { TextGatherer } from './xlsx-text.ts';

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
  throw unreadable(archive.file, (messages) => (otherWorkbook ? messages.otherWorkbook : messages.archive));
}

/** One source for each worksheet, in the workbook's order. */
export async function openXlsx(archive: XlsxArchive): Promise<SheetSource[]> {
  const { file } = archive;
  const workbookPart = await findWorkbookPart(archive);
  const relations = await archive.relationsOf(workbookPart);

  const sheets: { name: string; part: string; hidden: boolean }[] = [];
  let [date1904, recalculates] = [false, false];
  await archive.parse(workbookPart, {
    open(tag, attributes) {
      if (tag === 'workbookPr') date1904 ||= isTrue(attributes.date1904);
      if (tag === 'calcPr')
        recalculates = isTrue(attributes.fullCalcOnLoad) || !isTrue(attributes.calcOnSave ?? '1');
      if (tag !== 'sheet') return;
      const relation = relationNamed(attributes, relations);
      const hidden = (attributes.state ?? 'visible') !== 'visible';
      if (relation?.type === 'worksheet')
        sheets.push({ name: attributes.name ?? '', part: relation.part, hidden });
    },
  });

  const [stringsPart, stylesPart, peoplePart] = ['sharedStrings', 'styles', 'person'].map((type) =>
    archive.partOf(relations, type),
  );
  const workbook = {
    archive,
    strings: stringsPart ? await readSharedStrings(archive, stringsPart) : [],
    styles: stylesPart ? await readStyles(archive, stylesPart, date1904) : [],
  };
  const people = peoplePart ? await readPeople(archive, peoplePart) : new Map<string, string>();
  const facts = await readWorkbookFacts(archive, workbookPart);

  const sources: SheetSource[] = [];
  for (const { name, part, hidden } of sheets) {
    const related = await archive.relationsOf(part);
    const layout = await readLayout(archive, part, related, date1904);
    const isInDoubt = layout.hasFormulas && (recalculates || layout.recalculates);
    const uncalculated = isInDoubt ? await findUncalculated(archive, part) : new Set<number>();
    sources.push({
      file: file.name,
      sheet: name,
      locale: file.locale,
      language: file.language,
      encoding: null,
      delimiter: null,
      bytes: archive.sizeOf(part) ?? 0,
      exact: false,
      notices: hidden ? [sheetMessages(file).hiddenSheet] : [],
      merges: layout.merges,
      validations: layout.validations,
      notes: await readNotes(archive, related, people),
      workbook: facts,
      tableRanges: await readTableRanges(archive, related),
      pivots: await readPivots(archive, related),
      formatSamples: (row) => readFormatSamples(workbook, part, row),
      isHiddenColumn: (at) => layout.hiddenColumns.some(({ first, last }) => first <= at && at <= last),
      read: (listener) => readSheet(workbook, { part, links: layout.links, uncalculated }, listener),
    });
  }
  return sources;
}
