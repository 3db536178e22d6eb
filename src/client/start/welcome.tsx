import { ActionIcon, Button, Group } from '@mantine/core';
import { ArrowRight, FileSpreadsheet, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StartOffer } from '../../core/protocol/setup.ts';
import { t } from '../messages/catalogue.ts';
import { DropTarget } from '../transfer/file-drop.tsx';
import { ProgressBar } from '../transfer/progress-bar.tsx';
import { ReadingPanel } from '../transfer/reading-options.tsx';
import { Refused } from '../ui/notice.tsx';
import { AppMark } from '../ui/tag.tsx';
import { SetupLayout } from './setup-layout.tsx';
import { StartFailures } from './problems.tsx';
import classes from './start.module.css';
import type { Start } from './use-start.ts';

interface WelcomeProps {
  start: Start;
  offer: StartOffer;
  onChoose: () => void;
}

export function Welcome({ start, offer, onChoose }: WelcomeProps): ReactNode {
  const { uploading, reading, draft } = start;
  const doing =
    uploading === null ? reading && t.transfer.stages.reading : t.transfer.uploading({ name: uploading });
  return (
    <SetupLayout title={t.start.title} hint={t.start.hint}>
      <DropTarget messages={t.start} onChoose={onChoose} secondary={draft.uploads.length > 0}>
        {doing && <ProgressBar label={doing} progress={start.progress} />}
      </DropTarget>
      <Refused title={t.start.notAdded} messages={start.refusals} />
      <StartFailures start={start} />
      {uploading === null && draft.uploads.length > 0 && <Files start={start} />}
      {draft.uploads.length === 0 && (
        <div className={`${classes.examples} ${classes.blank}`}>
          <button type="button" disabled={uploading !== null} onClick={start.showBlank}>
            <Plus size={18} />
            <span>
              <strong>{t.start.blank}</strong>
              {t.start.blankHint}
            </span>
            <ArrowRight size={16} />
          </button>
        </div>
      )}
      {draft.uploads.length === 0 && offer.examples.length > 0 && (
        <section className={classes.examples}>
          <h2>{t.start.examples}</h2>
          {offer.examples.map((example) => (
            <button
              key={example.name}
              type="button"
              disabled={uploading !== null}
              onClick={() => start.create.mutate({ example })}
            >
              <AppMark name={example.label} size={32} />
              <span>
                <strong>{example.label}</strong>
                {example.purpose}
              </span>
              <ArrowRight size={16} />
            </button>
          ))}
        </section>
      )}
    </SetupLayout>
  );
}

function Files({ start }: { start: Start }): ReactNode {
  return (
    <>
      <ul className={classes.list} aria-label={t.start.files}>
        {start.draft.uploads.map((upload) => (
          <li key={upload.id}>
            <FileSpreadsheet size={16} />
            <span>{upload.name}</span>
            <ActionIcon
              aria-label={t.start.removeFile({ name: upload.name })}
              onClick={() => start.remove(upload)}
            >
              <X size={15} />
            </ActionIcon>
          </li>
        ))}
      </ul>
      <Group justify="space-between">
        <ReadingPanel value={start.draft} onChange={start.change} />
        <Button
          disabled={!start.proposal}
          rightSection={<ArrowRight size={15} />}
          onClick={() => start.show(0)}
        >
          {t.start.review}
        </Button>
      </Group>
    </>
  );
}
