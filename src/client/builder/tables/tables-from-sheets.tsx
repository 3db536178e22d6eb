import { Anchor, Button, Chip, Group } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { shownTables } from '../../../core/proposed-keys.ts';
import type { TablesRequest } from '../../../core/protocol/new-tables.ts';
import type { TableCorrection } from '../../../core/protocol/proposal.ts';
import type { Upload } from '../../../core/protocol/uploads.ts';
import { newTablesApi, uploadsApi } from '../../api/transfer.ts';
import { t } from '../../messages/catalogue.ts';
import { paths } from '../../model/paths.ts';
import { correctTable, NO_DRAFT, requestOf, shownTable, type SetupDraft } from '../../start/draft.ts';
import { ProposalProblems, verdictOf } from '../../start/problems.tsx';
import { TableEditor } from '../../start/table-editor.tsx';
import { DropTarget, FileDrop } from '../../transfer/file-drop.tsx';
import { Notices } from '../../transfer/findings.tsx';
import { ProgressBar } from '../../transfer/progress-bar.tsx';
import { ReadingPanel } from '../../transfer/reading-options.tsx';
import { useReading } from '../../transfer/use-task.ts';
import { Notice, Refused } from '../../ui/notice.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { PanelFrame } from '../panel/panel-frame.tsx';
import { closePanel, dismissPanel } from '../panel/panel-store.ts';
import classes from '../panel/panel.module.css';
import { AddingTables } from './added-tables.tsx';
import { includedTables } from './sheet-edits.ts';
import { useAddTables } from './use-add-tables.ts';

function tablesRequest(draft: SetupDraft, existing: string[]): TablesRequest {
  const { corrections: { dates, decimal, unmatched, split, tables } = {}, ...files } = requestOf(draft);
  return { ...files, existing, corrections: { dates, decimal, unmatched, split, tables } };
}

/** Uploads the files one after the other. They are discarded when the panel closes. */
function useUpload(
  onUploaded: (uploads: Upload[]) => void,
): ReturnType<typeof useMutation<Upload[], Error, File[]>> {
  const held = useRef<Upload[]>([]);
  const discard = (): void => held.current.splice(0).forEach((upload) => uploadsApi.discard(upload));
  useEffect(() => discard, []);
  return useMutation({
    async mutationFn(files: File[]) {
      discard();
      for (const file of files) held.current.push(await uploadsApi.add(file));
      return [...held.current];
    },
    onSuccess: onUploaded,
  });
}

export function TablesFromSheets(): ReactNode {
  const { app, applied } = useDefinition();
  const words = b.tables.sheets;
  const [draft, setDraft] = useState(NO_DRAFT);
  const [shown, show] = useState<number>();
  const upload = useUpload((uploads) => setDraft({ ...NO_DRAFT, uploads }));
  const request = tablesRequest(draft, [...applied.entities.keys()]);
  const adding = useAddTables(request);
  const reading = useReading(
    request.uploads.join(),
    draft.uploads.length > 0 ? request : null,
    newTablesApi.propose,
  );
  const proposal = reading.data;

  if (app.source !== applied.source) {
    return (
      <PanelFrame title={words.title}>
        <Notice tone="warning">
          <p>{words.hasDraft}</p>
          <Anchor component={Link} href={paths.definition} onClick={closePanel}>
            {words.toDraft}
          </Anchor>
        </Notice>
      </PanelFrame>
    );
  }
  if (!adding.task.isIdle) return <AddingTables adding={adding} />;

  const change = (changed: Partial<SetupDraft>): void => setDraft((held) => ({ ...held, ...changed }));
  const failures = [upload.error, reading.error].flatMap((error) => error?.message ?? []);
  if (!proposal) {
    const doing = upload.isPending
      ? t.transfer.uploading({ name: upload.variables.map(({ name }) => name).join(', ') })
      : reading.isFetching && t.transfer.stages.reading;
    const onFiles = (files: File[]): void => {
      setDraft(NO_DRAFT);
      upload.mutate(files);
    };
    return (
      <PanelFrame key="files" title={words.title} hint={words.hint}>
        <FileDrop multiple disabled={Boolean(doing)} onFiles={onFiles}>
          {(choose) => (
            <DropTarget messages={t.start} onChoose={choose}>
              {doing && <ProgressBar label={doing} progress={reading.progress} />}
            </DropTarget>
          )}
        </FileDrop>
        <Refused messages={failures} />
        {reading.error && <ReadingPanel value={draft} onChange={change} />}
      </PanelFrame>
    );
  }

  const correct = (id: number, changed: TableCorrection): void =>
    setDraft((held) => correctTable(held, proposal, id, changed));
  const start = { draft, change, correct, show };
  const table = shownTable(proposal, shown ?? -1) ?? includedTables(proposal)[0] ?? proposal.tables[0];
  const footer = (
    <>
      <span role="status" className={classes.apart}>
        {verdictOf(proposal)}
      </span>
      <Button variant="default" onClick={dismissPanel}>
        {t.common.cancel}
      </Button>
      <Button disabled={proposal.problems.length > 0} onClick={() => adding.start()}>
        {words.add({ count: includedTables(proposal).length })}
      </Button>
    </>
  );
  return (
    <PanelFrame key="tables" title={words.title} hint={t.start.proposalHint} size="full" footer={footer}>
      <Group gap="xs">
        {shownTables(proposal).length > 1 && (
          <Group gap="xs" role="radiogroup" aria-label={t.start.tables}>
            {shownTables(proposal).map(({ id, plural }) => (
              <Chip
                key={id}
                type="radio"
                name="proposed-table"
                checked={id === table?.id}
                onChange={() => show(id)}
              >
                {plural}
              </Chip>
            ))}
          </Group>
        )}
        <Button ms="auto" variant="subtle" onClick={() => setDraft(NO_DRAFT)}>
          {words.otherFiles}
        </Button>
        <ReadingPanel value={draft} onChange={change} />
      </Group>
      <Refused messages={failures} />
      <ProposalProblems start={start} proposal={proposal} current={table?.id} />
      <Notices notices={proposal.notices} />
      {table && <TableEditor key={table.id} start={start} proposal={proposal} table={table} />}
    </PanelFrame>
  );
}
