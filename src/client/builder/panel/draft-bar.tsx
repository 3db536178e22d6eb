import { Button } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { PencilRuler } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { t } from '../../messages/catalogue.ts';
import { paths } from '../../model/paths.ts';
import { fetchKeptDraft, isDraftUnsent, useKeptDraft } from '../kept-draft.ts';
import { viewHref } from '../page/view.ts';
import { TryDraftButton } from '../trial/try-draft-button.tsx';
import classes from './panel.module.css';

/** Says why changes that were saved do not show in the app yet. */
export function DraftBar(): ReactNode {
  const [path] = useLocation();
  // The query is for its timing: it runs again when the tab regains the focus, and after a change is applied.
  useQuery({ queryKey: ['kept-draft'], queryFn: () => fetchKeptDraft().then(() => null) });
  useWindowEvent('beforeunload', (event) => isDraftUnsent() && event.preventDefault());
  if (!useKeptDraft() || path === paths.definition) return null;
  return (
    <div data-screen-only className={classes.draftBar}>
      <PencilRuler size={15} />
      <p role="status">{t.build.hasDraft}</p>
      <TryDraftButton size="compact-sm" />
      <Button component={Link} href={viewHref('plan')} variant="default" size="compact-sm">
        {t.definition.review}
      </Button>
    </div>
  );
}
