import { Button, Modal, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { tableFor } from '../../model/navigation.ts';
import { DropTarget, FileDrop } from '../../transfer/file-drop.tsx';
import { ProgressBar } from '../../transfer/progress-bar.tsx';
import shared from '../../transfer/transfer.module.css';
import { Refused } from '../../ui/notice.tsx';
import { Heading, Page, PageBody } from '../../ui/page.tsx';
import { toast } from '../../ui/toasts.tsx';
import { ImportDone, Outcome } from './outcome.tsx';
import { FileBar, Plan } from './plan.tsx';
import { useImport, type Import } from './use-import.ts';

export function ImportScreen({ entity }: { entity: EntityView }): ReactNode {
  const table = tableFor(useApp(), entity);
  const [round, setRound] = useState(0);
  return (
    <Page title={t.import.action} parent={table}>
      <Importer key={round} entity={entity} onAgain={() => setRound(round + 1)} />
    </Page>
  );
}

function Importer({ entity, onAgain }: { entity: EntityView; onAgain: () => void }): ReactNode {
  const work = useImport(entity.name);
  const { upload, uploading, preview, run } = work;
  if (run.data?.saved) return <ImportDone entity={entity} result={run.data} onAgain={onAgain} />;
  const waiting = (uploading !== undefined || (work.reading && !preview)) && (
    <ProgressBar
      label={uploading ? t.transfer.uploading({ name: uploading }) : t.transfer.stages.reading}
      progress={work.progress}
    />
  );
  return (
    <FileDrop onFiles={work.take} disabled={run.isPending || uploading !== undefined}>
      {(choose) => (
        <>
          <PageBody>
            <Stack gap="sm">
              <div>
                <Heading>{t.import.title({ plural: entity.plural })}</Heading>
                <Text size="sm" c="dimmed" mt={4} mb="xs">
                  {t.import.hint}
                </Text>
              </div>
              {upload && <FileBar work={work} name={upload.name} onChoose={choose} />}
              <Refused messages={work.error ? [work.error.message] : []} />
              {(!upload || waiting) && (
                <DropTarget messages={t.import} onChoose={choose}>
                  {waiting}
                </DropTarget>
              )}
            </Stack>
            {upload && <Outcome work={work} file={upload.name} />}
            {preview && !waiting && <Plan entity={entity} work={work} preview={preview} />}
          </PageBody>
          {preview && !waiting && <Footer work={work} />}
          {run.isPending && <Running run={run} />}
        </>
      )}
    </FileDrop>
  );
}

function Footer({ work: { preview, run } }: { work: Import }): ReactNode {
  const rows = preview?.rows ?? 0;
  const obstacle = preview?.problems.length ? t.import.settleFirst : rows === 0 && t.import.noRows;
  return (
    <div className={shared.footer}>
      <span>{obstacle}</span>
      <Button variant="default" disabled={!!obstacle} onClick={() => run.mutate({ dry_run: true })}>
        {t.import.check}
      </Button>
      <Button disabled={!!obstacle} onClick={() => run.mutate({})}>
        {t.import.run({ count: rows })}
      </Button>
    </div>
  );
}

function Running({ run }: Pick<Import, 'run'>): ReactNode {
  const isDry = run.variables?.dry_run;
  function stop(): void {
    if (!isDry) toast(t.import.stopped);
    run.cancel();
  }
  const title = isDry ? t.import.checking : t.import.running;
  return (
    <Modal
      opened
      title={title}
      onClose={stop}
      withCloseButton={false}
      closeOnClickOutside={false}
      returnFocus={false}
    >
      <Stack align="flex-end">
        <ProgressBar label={t.transfer.stages.loading} progress={run.progress} />
        <Button variant="default" onClick={stop}>
          {t.common.cancel}
        </Button>
      </Stack>
    </Modal>
  );
}
