import { Button } from '@mantine/core';
import { PencilRuler } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { t } from '../../messages/catalogue.ts';
import { paths } from '../../model/paths.ts';
import { useKeptDraft } from '../kept-draft.ts';
import { viewHref } from '../page/view.ts';
import classes from './panel.module.css';

/** Says why changes that were saved do not show in the app yet. */
export function DraftBar(): ReactNode {
  const [path] = useLocation();
  if (!useKeptDraft() || path === paths.definition) return null;
  return (
    <div data-screen-only className={classes.draftBar}>
      <PencilRuler size={15} />
      <p role="status">{t.build.hasDraft}</p>
      <Button component={Link} href={viewHref('plan')} variant="default" size="compact-sm">
        {t.definition.review}
      </Button>
    </div>
  );
}
