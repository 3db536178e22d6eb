import { useSessionStorage } from '@mantine/hooks';
import { useState } from 'react';
import { navigate, useSearch } from 'wouter/use-browser-location';
import type { Proposal } from '../../core/protocol/proposal.ts';
import type { Upload } from '../../core/protocol/uploads.ts';
import type { Progress } from '../../core/protocol/progress.ts';
import type { BlankRequest, Started, StartOffer } from '../../core/protocol/setup.ts';
import { START_PATH } from '../../core/protocol/constants.ts';
import { newKey } from '../api/idempotency.ts';
import { startApi, uploadsApi } from '../api/transfer.ts';
import { t } from '../messages/catalogue.ts';
import { useReading, useTask, type Task } from '../transfer/use-task.ts';
import {
  correctTable,
  NO_DRAFT,
  requestOf,
  withoutUpload,
  type Correcting,
  type SetupDraft,
} from './draft.ts';

/** What an app is made from, other than spreadsheets. */
type Origin = { example: StartOffer['examples'][number] } | { blank: BlankRequest };

export interface Start extends Correcting {
  change: (change: Partial<SetupDraft>) => void;
  add: (files: File[]) => Promise<void>;
  remove: (upload: Upload) => void;
  /** The name of the file that is on its way. */
  uploading: string | null;
  /** Why files of the last drop were not taken. */
  refusals: string[];
  proposal: Proposal | undefined;
  reading: boolean;
  progress: Progress | null;
  error: Error | null;
  retry: () => void;
  /** The id of the table on show; null for the page of files. */
  shown: number | null;
  show: (table: number | null) => void;
  /** Whether the form for a blank app is on show. */
  isBlank: boolean;
  showBlank: () => void;
  /** Without an origin, it starts from the spreadsheets. */
  create: Task<Origin | null, Started>;
}

export function useStart(secret: string): Start {
  const [draft, setDraft] = useSessionStorage({
    key: `start:${secret}`,
    defaultValue: NO_DRAFT,
    getInitialValueInEffect: false,
  });
  const [uploading, setUploading] = useState<string | null>(null);
  const [refusals, setRefusals] = useState<string[]>([]);
  const search = new URLSearchParams(useSearch());
  const table = search.get('table');
  const show = (id: number | null): void =>
    navigate(`${START_PATH}${id === null ? '' : `?table=${id}`}#${secret}`);

  const request = requestOf(draft);
  // Every try has the same key, so one that follows a lost reply is told of the app that the first made.
  const [key] = useState(newKey);
  const create = useTask((origin: Origin | null, watcher) => {
    if (!origin) return startApi.fromSheets(secret, request, key, watcher);
    return 'blank' in origin
      ? startApi.blank(secret, origin.blank, key, watcher)
      : startApi.fromExample(secret, origin.example.name, key, watcher);
  });
  const wanted = draft.uploads.length > 0 && uploading === null && !create.isPending && !create.isSuccess;
  const reading = useReading(
    request.uploads.join(),
    wanted ? request : null,
    startApi.propose.bind(null, secret),
  );

  function edit(change: (held: SetupDraft) => SetupDraft): void {
    create.reset();
    setDraft(change);
  }

  async function add(files: File[]): Promise<void> {
    const uploads = [...draft.uploads];
    const refused: string[] = [];
    for (const file of files) {
      setUploading(file.name);
      try {
        if (uploads.some(({ name }) => name === file.name))
          throw new Error(t.start.sameName({ name: file.name }));
        uploads.push(await uploadsApi.add(file, secret));
      } catch (error) {
        refused.push((error as Error).message);
      }
    }
    edit((held) => ({ ...held, uploads }));
    setRefusals(refused);
    setUploading(null);
    if (uploads.length > draft.uploads.length && refused.length === 0) show(reading.data?.tables.length ?? 0);
    else if (refused.length > 0 && table !== null) show(null);
  }

  return {
    draft,
    change: (change) => edit((held) => ({ ...held, ...change })),
    correct: (id, change) => edit((held) => correctTable(held, reading.data!, id, change)),
    add,
    remove(upload) {
      uploadsApi.discard(upload, secret);
      setRefusals([]);
      edit((held) => withoutUpload(held, upload));
    },
    uploading,
    refusals,
    proposal: reading.data,
    reading: reading.isFetching,
    progress: reading.progress,
    error: reading.error,
    retry: () => void reading.refetch(),
    shown: table === null ? null : Number(table),
    show,
    isBlank: search.has('blank'),
    showBlank: () => navigate(`${START_PATH}?blank#${secret}`),
    create,
  };
}
