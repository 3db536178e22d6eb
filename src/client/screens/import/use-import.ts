import { useMutation } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { Upload } from '../../../core/protocol/uploads.ts';
import type { Progress } from '../../../core/protocol/progress.ts';
import type { ImportPreview, ImportRequest, ImportResult } from '../../../core/protocol/import-export.ts';
import { refreshRecords } from '../../api/query-client.ts';
import { transferApi, uploadsApi } from '../../api/transfer.ts';
import { t } from '../../messages/catalogue.ts';
import { useReading, useTask, type Task } from '../../transfer/use-task.ts';

type ImportMode = Pick<ImportRequest, 'dry_run' | 'confirm'>;

export interface ImportSettings extends Omit<ImportRequest, 'upload' | 'mapping' | keyof ImportMode> {
  /** The person's own mapping, by header, so that it still holds for a corrected file whose columns have moved. */
  fields?: Map<string, string | null>;
}

export interface Import {
  upload: Upload | undefined;
  /** The name of the file that is on its way. */
  uploading: string | undefined;
  take: (files: File[]) => void;
  settings: ImportSettings;
  change: (change: ImportSettings) => void;
  /** Has the mapping that is in force, even before the server has answered to it. */
  preview: ImportPreview | undefined;
  match: string | null;
  reading: boolean;
  progress: Progress | null;
  error: Error | null;
  run: Task<ImportMode, ImportResult>;
}

async function uploadOne([file, another]: File[]): Promise<Upload> {
  if (!file || another) throw new Error(t.import.oneFile);
  return uploadsApi.add(file);
}

export function useImport(entity: string): Import {
  const [upload, setUpload] = useState<Upload>();
  const [settings, setSettings] = useState<ImportSettings>({});
  useEffect(() => () => upload && uploadsApi.discard(upload), [upload]);

  // The file is previewed as the server would map it, which gives the headers, and then as the person does.
  const { fields, match: wanted, ...options } = settings;
  const ask = transferApi.preview.bind(null, entity);
  const subject = JSON.stringify([upload?.id, options.sheet, options.encoding, options.header_row]);
  const guess = useReading(subject, upload ? { ...options, upload: upload.id } : null, ask);
  const columns = guess.data?.columns.map((column) => {
    const chosen = fields?.get(column.header);
    return chosen === undefined ? column : { ...column, field: chosen };
  });
  const mapping = columns?.map(({ field }) => field);
  const match = wanted?.split(',').every((name) => mapping?.includes(name)) ? wanted : null;
  const request =
    upload && mapping
      ? { ...options, upload: upload.id, ...(fields && { mapping }), ...(match && { match }) }
      : null;
  const chosen = useReading(subject, request, ask);
  const shown = chosen.data ?? guess.data;

  // The upload's id is the key, so that its rows are saved once however often a reply is lost.
  const run = useTask((importMode: ImportMode, watcher) =>
    transferApi
      .import(entity, { ...request!, ...importMode }, upload!.id, watcher)
      .finally(() => void refreshRecords()),
  );
  const uploading = useMutation({
    mutationFn: uploadOne,
    onSuccess(next) {
      run.reset();
      setUpload(next);
      // Another file may have other sheets, and write its dates another way.
      if (next.name !== upload?.name) setSettings(({ fields, match }) => ({ fields, match }));
    },
  });

  return {
    upload,
    uploading: uploading.isPending ? uploading.variables[0]?.name : undefined,
    take: (files) => files.length > 0 && uploading.mutate(files),
    settings,
    change(change) {
      run.reset();
      uploading.reset();
      setSettings({ ...settings, ...change });
    },
    preview: shown && columns && { ...shown, columns },
    match,
    reading: guess.isFetching || chosen.isFetching,
    progress: guess.progress,
    error: uploading.error ?? guess.error ?? chosen.error,
    run,
  };
}
