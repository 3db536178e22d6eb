import { Hono } from 'hono';
import { z } from 'zod';
import {
  EXPORT_FORMATS,
  type ExportFormat,
  type ImportRequest,
  type Progress,
} from '../../../core/protocol/transfer.ts';
import type { Table } from '../../../sheets/table/table.ts';
import { badRequest } from '../../records/read/filter.ts';
import type { ImportPlan } from './import-plan.ts';
import { loadSpreadsheets } from './load-spreadsheets.ts';
import type { SharedUploads } from '../uploads/service.ts';
import { readBodyAs } from '../../http/body.ts';
import { entityOf, signedInUser, type Api, type ApiContext } from '../../http/context.ts';
import { idempotencyKey } from '../../http/idempotency-key.ts';
import { CRITERIA, LIST, readParameters, SHAPE, type Parameters } from '../../http/parameters.ts';
import { download, withProgress } from '../../http/streamed.ts';
import { READING, SPELLING, uploadRoutes } from '../uploads/routes.ts';

export const EXPORT = {
  ...CRITERIA,
  ...SHAPE,
  sort: LIST.sort,
  format: { kind: 'text', description: 'csv (the default), xlsx or json.' },
} as const satisfies Parameters;

export const CONTENT_TYPES: Record<ExportFormat, string> = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  json: 'application/json',
};

export const IMPORT_REQUEST = z.strictObject({
  upload: z.string(),
  ...READING,
  ...SPELLING,
  sheet: z.string().optional(),
  mapping: z.array(z.string().nullable()).optional(),
  match: z.string().nullable().optional(),
  dry_run: z.boolean().optional(),
  confirm: z.boolean().optional(),
}) satisfies z.ZodType<ImportRequest>;

function uploadsOf(c: ApiContext): { uploads: SharedUploads; owner: string } {
  const { records, actor, instance } = c.var;
  const owner = signedInUser(c).id;
  const caller = records.caller(actor);
  const writes = [...records.app.entities.values()].some(
    (entity) => caller.access.may('create', entity) || caller.access.may('update', entity),
  );
  if (!writes) throw caller.forbidden('You may not import anything.');
  return { uploads: instance.uploads, owner };
}

interface Planned {
  request: ImportRequest;
  tables: Table[];
  plan: ImportPlan;
  report: (progress: Progress) => void;
}

async function withPlan<T>(c: ApiContext, work: (planned: Planned) => Promise<T>): Promise<Response> {
  const { records, actor } = c.var;
  const { limits, revision } = records;
  const [entity, caller] = [entityOf(c), records.caller(actor)];
  const { planImport, requireMayImport, surveyForImport } = await loadSpreadsheets();
  requireMayImport(caller, entity);
  readParameters(c.req.url, {});
  const request = await readBodyAs(c, limits, IMPORT_REQUEST);
  const { uploads, owner } = uploadsOf(c);
  const { upload, encoding, header_row: headerRow } = request;
  const file = { ...(await uploads.get(owner, upload)), locale: records.app.locale };
  return withProgress(c, async (report) => {
    const progress = (fraction: number): void => report({ stage: 'reading', fraction });
    const tables = await uploads.copies.remembering(
      owner,
      [upload, encoding, headerRow, entity.name, revision],
      () => surveyForImport(file, entity, { limits, encoding, headerRow, progress }),
    );
    return work({ request, tables, plan: planImport(caller, entity, tables, request), report });
  });
}

export const transferRoutes = new Hono<Api>()
  .route('/uploads', uploadRoutes<Api>(uploadsOf))
  .post('/import/:entity/preview', async (c) => {
    const { previewImport } = await loadSpreadsheets();
    return withPlan(c, ({ tables, plan }) => previewImport(c.var.records.caller(c.var.actor), tables, plan));
  })
  .post('/import/:entity', async (c) => {
    const { importFiles } = await loadSpreadsheets();
    return withPlan(c, async ({ request, plan, report }) => {
      const [result] = await importFiles(c.var.records, c.var.actor, [plan], {
        dryRun: request.dry_run,
        confirm: request.confirm,
        key: idempotencyKey(c, { ...request, confirm: undefined }),
        progress: (fraction) => report({ stage: 'loading', fraction }),
      });
      return result;
    });
  })
  .get('/export/:entity', async (c) => {
    const entity = entityOf(c);
    const { format: wanted = 'csv', ...request } = readParameters(c.req.url, EXPORT);
    const format = EXPORT_FORMATS.find((known) => known === wanted);
    if (!format) throw badRequest(`format is one of ${EXPORT_FORMATS.join(', ')}.`);
    const headers = {
      'Content-Type': CONTENT_TYPES[format],
      'Content-Disposition': `attachment; filename="${entity.name}.${format}"`,
    };
    // The answer to HEAD has no body that anyone would read to its end.
    if (c.req.method === 'HEAD') return c.body(null, 200, headers);
    const { exportRecords } = await loadSpreadsheets();
    return download(c, headers, (send) =>
      c.var.records.read(c.var.actor, (reader) => send(exportRecords(reader, entity, request, format)), {
        long: true,
      }),
    );
  });
