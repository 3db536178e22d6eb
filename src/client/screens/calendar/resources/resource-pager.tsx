import { ActionIcon, TextInput } from '@mantine/core';
import { ChevronLeft, ChevronRight, ListFilter } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../../messages/catalogue.ts';
import toolbar from '../../../ui/toolbar.module.css';
import classes from '../calendar.module.css';
import type { ViewSettings } from '../view.ts';
import { RESOURCES_PER_PAGE, type Resources } from './use-resources.ts';

/** The eye finds one of this many. */
const FEW = 15;

interface ResourcePagerProps {
  /** What one resource is called. */
  label: string;
  find: string;
  resources: Resources;
  onChange: (changed: Partial<ViewSettings>) => void;
}

/** Finds a resource by its name, and leafs through many. */
export function ResourcePager({ label, find, resources, onChange }: ResourcePagerProps): ReactNode {
  const { page, total, shown, isPartial, queries } = resources;
  if (total <= FEW && !find && !isPartial && !queries[0]!.isPlaceholderData) return null;
  const before = (page - 1) * RESOURCES_PER_PAGE;
  return (
    <div className={classes.pager} data-screen-only>
      <TextInput
        className={toolbar.search}
        variant="filled"
        aria-label={t.calendar.find({ label })}
        placeholder={t.calendar.find({ label })}
        leftSection={<ListFilter size={14} />}
        value={find}
        onChange={({ target }) => onChange({ find: target.value })}
        onKeyDown={({ key }) => key === 'Escape' && onChange({ find: '' })}
      />
      {total > RESOURCES_PER_PAGE && (
        <>
          <p aria-live="polite">
            {t.calendar.range({ first: before + 1, last: before + shown.length, total })}
          </p>
          <ActionIcon
            data-repeatable
            aria-label={t.calendar.previousPage}
            disabled={page === 1}
            onClick={() => onChange({ page: page - 1 })}
          >
            <ChevronLeft size={16} />
          </ActionIcon>
          <ActionIcon
            data-repeatable
            aria-label={t.calendar.nextPage}
            disabled={before + shown.length >= total}
            onClick={() => onChange({ page: page + 1 })}
          >
            <ChevronRight size={16} />
          </ActionIcon>
        </>
      )}
    </div>
  );
}
