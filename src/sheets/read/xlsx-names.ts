import type { DefinedName, WorkbookFacts } from './source.ts';
import type { XlsxArchive } from './xlsx-archive.ts';

async function readNames(archive: XlsxArchive, workbookPart: string): Promise<DefinedName[]> {
  const [sheets, names]: [string[], DefinedName[]] = [[], []];
  let open: DefinedName | null = null;
  await archive.parse(workbookPart, {
    open(tag, { name = '', localSheetId }) {
      if (tag === 'sheet') sheets.push(name);
      if (tag !== 'definedName') return;
      open = { name, text: '', sheet: localSheetId ? (sheets[Number(localSheetId)] ?? null) : null };
      names.push(open);
    },
    text(text) {
      if (open) open.text += text;
    },
    close: () => (open = null),
  });
  // The program's own names stand for such things as the area to print.
  return names.filter(({ name }) => !name.startsWith('_xlnm.'));
}

async function readSavedAt(archive: XlsxArchive): Promise<string | null> {
  const part = archive.partOf(await archive.relationsOf(''), 'core-properties');
  let [inside, savedAt] = ['', ''];
  if (part)
    await archive.parse(part, {
      open: (tag) => (inside = tag),
      text: (text) => (savedAt += inside === 'modified' ? text.trim() : ''),
    });
  return Number.isNaN(Date.parse(savedAt)) ? null : new Date(savedAt).toISOString();
}

export async function readWorkbookFacts(archive: XlsxArchive, workbookPart: string): Promise<WorkbookFacts> {
  return { names: await readNames(archive, workbookPart), savedAt: await readSavedAt(archive) };
}
