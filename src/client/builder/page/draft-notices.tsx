import { Button, Group } from '@mantine/core';
import { FileWarning } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Link } from 'wouter';
import { t } from '../../messages/catalogue.ts';
import { Notice } from '../../ui/notice.tsx';
import { EmptyState } from '../../ui/states.tsx';
import classes from '../builder.module.css';
import { merged } from '../merge.ts';
import type { DraftText } from '../use-draft.ts';
import { viewHref } from './view.ts';

function Stale({ draft }: { draft: DraftText }): ReactNode {
  const { base, file, text } = draft;
  const both = useMemo(() => merged(base.source, file.source, text), [base.source, file.source, text]);
  const words = t.definition.stale;
  return (
    <Notice tone="warning" title={words.title}>
      <p>{both === null ? words.clash : words.apart}</p>
      <Group gap="xs" mt="xs">
        {both !== null && <Button onClick={() => draft.rebase(both)}>{words.merge}</Button>}
        <Button variant="default" onClick={() => draft.rebase(text)}>
          {words.keepMine}
        </Button>
      </Group>
    </Notice>
  );
}

/** How the draft, the file and the applied definition stand to each other, where that is not as expected. */
export function DraftNotices({ draft }: { draft: DraftText }): ReactNode {
  const { file, isStale, isEdited } = draft;
  return (
    <div className={classes.notices}>
      {isStale && <Stale draft={draft} />}
      {!isEdited && file.source !== file.applied && <Notice>{t.definition.fileIsAhead}</Notice>}
      {!file.writable && <Notice tone="warning">{t.definition.readOnly}</Notice>}
    </div>
  );
}

export function HasFaults(): ReactNode {
  return (
    <EmptyState icon={FileWarning} title={t.definition.hasFaults} hint={t.definition.hasFaultsHint}>
      <Button component={Link} href={viewHref('yaml')} variant="default">
        {t.definition.showFaults}
      </Button>
    </EmptyState>
  );
}
