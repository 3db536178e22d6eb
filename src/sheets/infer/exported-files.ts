/** What Airtable's and Notion's files say about their tables. */
import { sheetMessages } from '../../core/messages/topics.ts';
import { singular } from '../header-words.ts';
import type { DraftTable } from './draft.ts';
import { subjectOf } from './table-name.ts';

const NOTION_VIEW = /( [\da-f]{32})\.csv$/;
const AIRTABLE_VIEW = /^(.*\S)-\p{Lu}[^-]*\.csv$/u;
const EXPORT_NAME = /( [\da-f]{32}(_all)?|-Grid view)( \(\d+\))?\.csv$/;
const AIRTABLE_FILE = / \(https:\/\/[\w.]*airtable(usercontent)?\.com\//;

const fileOf = ({ table }: DraftTable): string => table.source.file;

/** Notion exports a database twice: as its current view, and with all rows and columns. */
function leaveOutViews(drafts: DraftTable[]): void {
  const files = new Set(drafts.map(fileOf));
  for (const draft of drafts) {
    const whole = fileOf(draft).replace(NOTION_VIEW, '$1_all.csv');
    if (whole === fileOf(draft) || !files.has(whole)) continue;
    draft.include = draft.correction.include ?? false;
    draft.leftOutBecause = sheetMessages(draft.table.source).lists.onlyView({ file: whole });
  }
}

/** Airtable names a file after its table and its view, which may have any name. A column named after a table bears that out. */
function dropViewNames(drafts: DraftTable[]): void {
  const names = drafts.map((draft) => AIRTABLE_VIEW.exec(fileOf(draft))?.[1]);
  if (names.includes(undefined) || new Set(names).size < new Set(drafts.map(fileOf)).size) return;
  const subjects = drafts.map(({ table }, id) =>
    subjectOf({ ...table.source, file: `${names[id]}.csv` }, true),
  );
  const isNamed = subjects.some(({ words }, id) =>
    drafts.some(
      (other) =>
        names[other.id] !== names[id] &&
        other.columns.some((column) => column.words.map(singular).join() === words.join()),
    ),
  );
  if (isNamed)
    for (const draft of drafts) Object.assign(draft, { subject: subjects[draft.id], isExport: true });
}

export function settleExportedFiles(drafts: DraftTable[]): void {
  for (const draft of drafts) draft.isExport = EXPORT_NAME.test(fileOf(draft));
  leaveOutViews(drafts);
  dropViewNames(drafts);
  for (const draft of drafts.flatMap(({ columns }) => columns)) {
    if (draft.column.profile.samples.some((text) => AIRTABLE_FILE.test(text)))
      draft.warnings = [sheetMessages(draft.column).lists.attachments];
  }
}
