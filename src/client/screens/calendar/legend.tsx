import { Anchor, UnstyledButton } from '@mantine/core';
import type { ReactNode } from 'react';
import { compareText } from '../../../core/text/sort-key.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { Tag } from '../../ui/tag.tsx';
import classes from './calendar.module.css';
import type { CalendarEntry } from './use-entries.ts';

interface LegendProps {
  /** The label of the field that gives the colours. */
  label: string;
  entries: CalendarEntry[];
  hidden: string[];
  onChange: (hidden: string[]) => void;
}

/** What each colour stands for. Pressing one hides its entries, and pressing it again brings them back. */
export function Legend({ label, entries, hidden, onChange }: LegendProps): ReactNode {
  const { locale } = useApp();
  const samples = [...new Map(entries.map((entry) => [entry.colorKey, entry])).values()].sort((a, z) =>
    compareText(a.meaning!, z.meaning!, locale),
  );
  return (
    <div className={classes.legend} role="group" aria-label={t.calendar.legend({ label })}>
      {samples.map(({ colorKey, color, meaning }) => {
        const isShown = !hidden.includes(colorKey);
        return (
          <UnstyledButton
            key={colorKey}
            data-repeatable
            aria-pressed={isShown}
            title={isShown ? t.calendar.hide : t.calendar.show}
            onClick={() =>
              onChange(isShown ? [...hidden, colorKey] : hidden.filter((key) => key !== colorKey))
            }
          >
            <Tag color={isShown ? color : 'gray'} dot={isShown}>
              {meaning}
            </Tag>
          </UnstyledButton>
        );
      })}
      {hidden.length > 0 && (
        <Anchor component="button" size="xs" fw={500} px={4} onClick={() => onChange([])}>
          {t.calendar.showAll}
        </Anchor>
      )}
    </div>
  );
}
