import type { Limits } from '../../core/limits.ts';
import { sheetMessages } from '../../core/messages/topics.ts';
import { OdsFormats } from './ods-formats.ts';
import { OdsLayout } from './ods-layout.ts';
import { readOdsSamples, readOdsSheet, type OdsDocument } from './ods-sheet.ts';
import { unreadable, type SheetSource } from './source.ts';
import type { XlsxArchive } from './xlsx-archive.ts';
import { styleOf, type CellStyle } from './xlsx-formats.ts';

const MANIFEST = 'META-INF/manifest.xml';

/** Whether the archive is an OpenDocument spreadsheet. One that is locked with a password is refused. */
export async function isOds(archive: XlsxArchive): Promise<boolean> {
  if (archive.sizeOf(MANIFEST) === undefined) return false;
  let [isSpreadsheet, isLocked] = [false, false];
  await archive.parse(MANIFEST, {
    open(tag, { 'manifest:full-path': path = '', 'manifest:media-type': type = '' }) {
      // A text can have a spreadsheet inside it, in a folder of its own.
      isSpreadsheet ||= /^(\/|encrypted-package)$/.test(path) && type.includes('opendocument.spreadsheet');
      isLocked ||= tag === 'encryption-data';
    },
  });
  if (isSpreadsheet && isLocked) throw unreadable(archive.file, (messages) => messages.locked);
  return isSpreadsheet;
}

async function readSavedAt(archive: XlsxArchive): Promise<string | null> {
  let [inside, savedAt] = ['', ''];
  if (archive.sizeOf('meta.xml'))
    await archive.parse('meta.xml', {
      open: (tag) => (inside = tag),
      text: (text) => (savedAt += inside === 'date' ? text.trim() : ''),
    });
  const moment = Date.parse(savedAt.replace(/Z?$/, 'Z'));
  return Number.isNaN(moment) ? null : new Date(moment).toISOString();
}

/** One source for each sheet, in the document's order. */
export async function openOds(archive: XlsxArchive, limits: Limits): Promise<SheetSource[]> {
  const { file } = archive;
  const formats = new OdsFormats();
  if (archive.sizeOf('styles.xml')) await archive.parse('styles.xml', formats);
  const layout = new OdsLayout(archive, formats, limits);
  await layout.read();

  const styles = new Map<string, CellStyle>();
  const document: OdsDocument = {
    archive,
    styleOf(name, plain = 'General') {
      const key = `${plain} ${name}`;
      if (!styles.has(key))
        styles.set(
          key,
          styleOf(
            formats.patternOf(name).replace(/^General$/, () => plain),
            false,
          ),
        );
      return styles.get(key)!;
    },
  };
  const { date1904, names } = layout;
  const workbook = { names, savedAt: await readSavedAt(archive) };
  return layout.sheets.map((sheet) => ({
    file: file.name,
    sheet: sheet.name,
    locale: file.locale,
    language: file.language,
    encoding: null,
    delimiter: null,
    bytes: sheet.end - sheet.start,
    exact: false,
    notices: sheet.hidden ? [sheetMessages(file).hiddenSheet] : [],
    merges: sheet.merges,
    validations: [...sheet.validated].flatMap(([name, ranges]) => {
      const validation = layout.validations.named.get(name);
      return validation ? [{ ...validation, ranges, date1904 }] : [];
    }),
    notes: sheet.notes,
    workbook,
    tableRanges: sheet.tableRanges,
    pivots: layout.pivots.on(sheet.name),
    formatSamples: (row) => readOdsSamples(document, sheet, row),
    isHiddenColumn: (at) => sheet.rows.columns.find(({ last }) => at <= last)?.hidden ?? false,
    read: (listener) => readOdsSheet(document, sheet, listener),
  }));
}
