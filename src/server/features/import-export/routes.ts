import type { importExportRoutes } from '../../../core/protocol/import-export.ts';
import type { AppRequest, AppScope, Handlers } from '../../http/app-scope.ts';
import { EXPORT_MEDIA_TYPES, type ExportFormat } from '../../../core/protocol/constants.ts';
import type { newTableRoutes } from '../../../core/protocol/new-tables.ts';
import type { pivotExportRoutes } from '../../../core/protocol/pivots.ts';
import type { Progress } from '../../../core/protocol/progress.ts';
import type { SheetTable } from '../../../sheets/table/table.ts';
import type { Streamed } from '../../http/router.ts';
import { download } from '../../http/streamed.ts';
import { requireUploader } from '../uploads/service.ts';
import type { ImportPlan } from './import-plan.ts';
import { loadSpreadsheets } from './load-spreadsheets.ts';

type Request = AppRequest<'POST /import/:entity'>;

async function authorize({ caller, entity }: AppScope): Promise<void> {
  (await loadSpreadsheets()).requireMayImport(caller, entity);
}

/** Finds the upload at once, so that a missing one is an ordinary refusal. The work then reads it, and plans its import. */
async function withPlan<Result>(
  { services: { uploads }, app, limits, revision, caller, entity, body }: Request,
  work: (plan: ImportPlan, tables: SheetTable[], report: (progress: Progress) => void) => Promise<Result>,
): Promise<Streamed<Result>> {
  const { planImport, profileForImport } = await loadSpreadsheets();
  const owner = requireUploader(caller);
  const { upload, encoding, header_row: headerRow } = body;
  const file = { ...(await uploads.get(owner, upload)), locale: app.locale, language: caller.language };
  return async (report) => {
    const progress = (fraction: number): void => report({ stage: 'reading', fraction });
    const tables = await uploads.copies.remembering(
      owner,
      [upload, encoding, headerRow, entity.name, revision, caller.language],
      () => profileForImport(file, entity, { limits, encoding, headerRow, progress }),
    );
    return work(planImport(caller, entity, tables, body), tables, report);
  };
}

const fileHeaders = (name: string, format: ExportFormat): Record<string, string> => ({
  'Content-Type': EXPORT_MEDIA_TYPES[format],
  'Content-Disposition': `attachment; filename="${name}.${format}"`,
});

export const importExportHandlers: Handlers<
  typeof importExportRoutes & typeof newTableRoutes & typeof pivotExportRoutes
> = {
  async 'GET /export/:entity'({ c, actor, entity, query: { format = 'csv', ...request }, withRecords }) {
    const headers = fileHeaders(entity.name, format);
    // A reply to HEAD has no body, so the export is not started.
    if (c.req.method === 'HEAD') return c.body(null, 200, headers);
    const { sendExport } = await loadSpreadsheets();
    return download(c, headers, (send) => withRecords(sendExport, actor, send, entity, request, format));
  },
  async 'GET /pivot/:entity/export'({ c, entity, query: { format = 'csv', ...request }, read }) {
    const headers = fileHeaders(entity.name, format);
    if (c.req.method === 'HEAD') return c.body(null, 200, headers);
    const { exportPivot } = await loadSpreadsheets();
    return download(c, headers, async (send) => send(await read(exportPivot, entity, request, format)));
  },
  'POST /import/:entity/preview': {
    authorize,
    async handle(request) {
      const { previewImport } = await loadSpreadsheets();
      return withPlan(request, (plan, tables) => previewImport(request.caller, tables, plan));
    },
  },
  'POST /import/:entity': {
    authorize,
    async handle(request) {
      const { actor, body, withRecords, idempotencyKey } = request;
      const { importFiles } = await loadSpreadsheets();
      return withPlan(request, async (plan, _, report) => {
        const [result] = await withRecords(importFiles, actor, [plan], {
          dryRun: body.dry_run,
          confirm: body.confirm,
          key: idempotencyKey({ ...body, confirm: undefined }),
          progress: (fraction: number) => report({ stage: 'loading', fraction }),
        });
        return result!;
      });
    },
  },
  async 'POST /tables/proposal'({ services, actor, body, withRecords }) {
    const { inferTables } = await loadSpreadsheets();
    return async (report) => (await withRecords(inferTables, actor, services.uploads, body, report)).proposal;
  },
  async 'POST /tables'({ services, actor, body: { confirm, ...body }, withRecords, idempotencyKey }) {
    const { fillTables, inferTables, RowsRefused } = await loadSpreadsheets();
    const { change, ...request } = body;
    return async (report) => {
      const progress = (fraction: number): void => report({ stage: 'loading', fraction });
      try {
        return await services.editor.applyWithRecords(change, actor, idempotencyKey(body), async () => {
          const inference = await withRecords(inferTables, actor, services.uploads, request, report);
          return (records) => fillTables(records, actor, inference, { confirm, progress });
        });
      } catch (error) {
        if (error instanceof RowsRefused) return error.result;
        throw error;
      }
    };
  },
};
