import { open, readdir, stat } from 'node:fs/promises';
import { basename, extname, join, resolve } from 'node:path';
import type { Limits } from '../../core/limits.ts';
import { Refusal } from '../../core/protocol/problems.ts';
import { listed } from '../wording.ts';
import { openCsv } from './csv-source.ts';
import { openJson } from './json-source.ts';
import { isOds, openOds } from './ods-source.ts';
import {
  isBlank,
  sourceName,
  tooLarge,
  unreadable,
  type InputFile,
  type OpenOptions,
  type SheetSource,
} from './source.ts';
import { findEncoding } from './text-stream.ts';
import { XlsxArchive } from './xlsx-archive.ts';
import { findWorkbookPart, openXlsx } from './xlsx-source.ts';

const WORKBOOK_EXTENSIONS = ['.xlsx', '.xlsm', '.ods'];
const SPREADSHEET_EXTENSIONS = ['.csv', '.tsv', '.tab', '.txt', ...WORKBOOK_EXTENSIONS];
const WIDEST_IN_ENTITIES = 4;

/** Formats are detected by their first bytes, since many systems put the wrong extension on what they export. */
const OTHER_FORMATS = [
  ['\xd0\xcf\x11\xe0', 'oldExcel'],
  ['%PDF', 'pdf'],
  ['\x1f\x8b', 'compressed'],
  ['\x89PNG', 'picture'],
  ['\xff\xd8\xff', 'picture'],
  ['SQLite format', 'database'],
] as const;

function cannotOpen(name: string, error: unknown): Refusal {
  const { code } = error as NodeJS.ErrnoException;
  return new Refusal(
    'BAD_REQUEST',
    code === 'ENOENT' ? `${name} does not exist.` : `${name} cannot be read (${code}).`,
  );
}

async function peek(file: InputFile): Promise<{ head: Buffer; bytes: number }> {
  const stats = await stat(file.path).catch((error: unknown) => Promise.reject(cannotOpen(file.name, error)));
  if (!stats.isFile())
    throw unreadable(file, () => 'is not a plain file. Name a CSV, TSV, .xlsx or .ods file.');
  const handle = await open(file.path).catch((error: unknown) =>
    Promise.reject(cannotOpen(file.name, error)),
  );
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(16), 0, 16, 0);
    return { head: buffer.subarray(0, bytesRead), bytes: stats.size };
  } finally {
    await handle.close();
  }
}

function checkSize(file: InputFile, bytes: number, limits: Limits, limit: keyof Limits): void {
  if (bytes <= limits[limit]) return;
  throw tooLarge(file.name, (words) => words.tooLarge({ bytes }), limits, limit);
}

/** Refuses what is too large or no spreadsheet, by its size and its first bytes alone. */
async function identify(
  file: InputFile,
  limits: Limits,
): Promise<{ kind: 'workbook' | 'json' | 'text'; head: Buffer; bytes: number }> {
  const { head, bytes } = await peek(file);
  if (bytes === 0) throw unreadable(file, (words) => words.empty);
  const start = head.toString('latin1');
  const format = OTHER_FORMATS.find(([magic]) => start.startsWith(magic))?.[1];
  if (format) throw unreadable(file, (words) => words[format]);
  if (start.startsWith('PK\x03\x04') || start.startsWith('PK\x05\x06'))
    return { kind: 'workbook', head, bytes };

  const extension = extname(file.name).toLowerCase();
  if (WORKBOOK_EXTENSIONS.includes(extension)) {
    throw unreadable(file, (words) => words.misnamed);
  }
  checkSize(file, bytes, limits, extension === '.json' ? 'uploadBytes' : 'csvBytes');
  return { kind: extension === '.json' ? 'json' : 'text', head, bytes };
}

/** Refuses a file that no choice of encoding would make readable. */
export async function checkFile(file: InputFile, limits: Limits): Promise<void> {
  if ((await identify(file, limits)).kind !== 'workbook') return;
  const archive = await XlsxArchive.open(file, limits);
  if (!(await isOds(archive))) await findWorkbookPart(archive);
}

async function openWorkbook(file: InputFile, limits: Limits): Promise<SheetSource[]> {
  const archive = await XlsxArchive.open(file, limits);
  return (await isOds(archive)) ? openOds(archive, limits) : openXlsx(archive);
}

/** A table may be wider than an entity, since columns can be left out, but not without end. */
function withinWidth(source: SheetSource, limits: Limits): SheetSource {
  const most = WIDEST_IN_ENTITIES * limits.fields;
  return {
    ...source,
    async *read(listener) {
      for await (const rows of source.read(listener)) {
        for (const { number, cells } of rows) {
          if (cells.length <= most || cells.splice(most).every(isBlank)) continue;
          throw tooLarge(
            sourceName(source),
            (words) => words.tooWide({ row: number, most }),
            limits,
            'fields',
          );
        }
        yield rows;
      }
    },
  };
}

/** The file's sheets, or the file itself. */
export async function openFile(file: InputFile, { limits, encoding }: OpenOptions): Promise<SheetSource[]> {
  const { kind, head, bytes } = await identify(file, limits);
  const sources =
    kind === 'workbook'
      ? await openWorkbook(file, limits)
      : [
          kind === 'json'
            ? await openJson(file, bytes)
            : await openCsv(file, bytes, await findEncoding(file, head, encoding)),
        ];
  return sources.map((source) => withinWidth(source, limits));
}

/** The files that the paths name. Of a folder, the spreadsheets directly in it. */
export async function listFiles(paths: string[]): Promise<{ files: InputFile[]; notices: string[] }> {
  const files = new Map<string, InputFile>();
  const notices: string[] = [];
  const add = (path: string): unknown => files.set(resolve(path), { path, name: basename(path) });
  for (const path of paths) {
    const stats = await stat(path).catch((error: unknown) => Promise.reject(cannotOpen(path, error)));
    if (!stats.isDirectory()) {
      add(path);
      continue;
    }
    // Names that start so are the lock files and leftovers of office programs and file managers.
    const names = (await readdir(path)).filter((name) => !/^(\.|~\$)/.test(name)).sort();
    const wanted = names.filter((name) => SPREADSHEET_EXTENSIONS.includes(extname(name).toLowerCase()));
    const others = names.filter((name) => !wanted.includes(name));
    if (wanted.length === 0) {
      const found = others.length > 0 ? `, only ${listed(others)}` : '';
      throw new Refusal(
        'BAD_REQUEST',
        `${path} holds no CSV, TSV, .xlsx or .ods file${found}. Save the data as one of those.`,
      );
    }
    for (const name of wanted) add(join(path, name));
    for (const name of others)
      notices.push(`${name}: Left out, as it is not a CSV, TSV, .xlsx or .ods file.`);
  }
  return { files: [...files.values()], notices };
}
