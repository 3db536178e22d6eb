import { Checkbox } from '@mantine/core';
import { Check, SquareCheck } from 'lucide-react';
import { t } from '../messages/catalogue.ts';
import type { FieldUi } from './field-ui.ts';
import classes from './fields.module.css';

export const boolean: FieldUi = {
  icon: SquareCheck,
  width: 80,
  text: (cell) => (cell.value ? t.field.yes : t.field.no),
  View: ({ cell }) =>
    cell.value ? (
      <span className={classes.yes}>
        <Check size={14} />
        {t.field.yes}
      </span>
    ) : (
      <span className={classes.muted}>{t.field.no}</span>
    ),
  // Unticked is a value too, so a required box need not be ticked.
  Control: ({ entry, frame: { required, ...frame }, onChange }) => (
    <Checkbox
      {...frame}
      className={classes.checkbox}
      checked={entry.value === true}
      onChange={(event) => onChange({ value: event.currentTarget.checked })}
    />
  ),
};
