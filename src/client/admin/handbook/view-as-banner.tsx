import { Button } from '@mantine/core';
import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { viewHref } from '../../builder/page/view.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { toastFailure } from '../../ui/toasts.tsx';
import { stopViewing } from './handbook-api.ts';
import classes from './view-as-banner.module.css';

export function ViewAsBanner(): ReactNode {
  const { me, viewed_by } = useApp();
  if (!me || !viewed_by) return null;
  const { draft } = viewed_by;
  return (
    <div className={classes.banner}>
      <Eye size={16} />
      <p role="status">{t.viewing[draft ? 'draftBanner' : 'banner']({ name: me.name })}</p>
      <Button
        data-screen-only
        variant="default"
        size="compact-sm"
        onClick={() =>
          void stopViewing(draft ? viewHref('plan') : `${paths.handbook}/viewing`).catch(toastFailure)
        }
      >
        {draft ? t.viewing.backToDraft : t.viewing.back}
      </Button>
    </div>
  );
}
