import { Select } from '@mantine/core';
import { Repeat } from 'lucide-react';
import { useRef, useState, type ReactNode, type SyntheticEvent } from 'react';
import { formatFieldValue } from '../../core/format/field-value.ts';
import { LANGUAGE, t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { deferred } from '../ui/deferred.tsx';
import { TALL_LIST } from '../ui/theme.ts';
import { asText, type ControlProps, type FieldUi } from './field-ui.ts';

const COMMON = [
  'FREQ=DAILY',
  'FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR',
  'FREQ=WEEKLY',
  'FREQ=WEEKLY;INTERVAL=2',
  'FREQ=MONTHLY',
  'FREQ=YEARLY',
];
const [NEVER, CUSTOM] = ['never', 'custom'];

const RecurrenceDialog = deferred(async () => (await import('./recurrence-dialog.tsx')).RecurrenceDialog);

function RecurrenceInput({ field, entry, frame, inPanel, onChange }: ControlProps): ReactNode {
  const app = useApp();
  const [isCustomising, setCustomising] = useState(false);
  // A grid closes its editor on the very key or click that opens the dialog, before this has been drawn again.
  const holdsEvents = useRef(false);
  const hold = (event: SyntheticEvent): void => void (holdsEvents.current && event.stopPropagation());
  const customise = (isOpen: boolean): void => setCustomising((holdsEvents.current = isOpen));

  const rule = asText(entry.value);
  const rules = [...new Set([...COMMON, rule])].filter(Boolean).map((value) => ({
    value,
    label: formatFieldValue(value, { ...field, language: LANGUAGE }, app),
  }));
  const never = field.required ? [] : [{ value: NEVER, label: t.recurrence.never }];
  return (
    <div onKeyDown={hold} onClick={hold}>
      <Select
        {...frame}
        data={[...never, ...rules, { value: CUSTOM, label: t.recurrence.custom }]}
        value={rule || (field.required ? null : NEVER)}
        allowDeselect={false}
        styles={TALL_LIST}
        defaultDropdownOpened={inPanel}
        comboboxProps={{ withinPortal: !inPanel }}
        onFocus={RecurrenceDialog.preload}
        onChange={(value) =>
          value === CUSTOM ? customise(true) : onChange({ value: value === NEVER ? null : value })
        }
      />
      {isCustomising && (
        <RecurrenceDialog
          title={field.label}
          rule={rule}
          onSave={(value) => onChange({ value })}
          onClose={() => customise(false)}
        />
      )}
    </div>
  );
}

export const recurrence: FieldUi = { icon: Repeat, width: 260, wide: true, Control: RecurrenceInput };
