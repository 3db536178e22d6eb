import { TextInput } from '@mantine/core';
import { Hash } from 'lucide-react';
import { t } from '../messages/catalogue.ts';
import { asText, type FieldUi } from './field-ui.ts';
import { text } from './text.tsx';

export const sequence: FieldUi = {
  ...text,
  icon: Hash,
  width: 150,
  stretches: false,
  Control: ({ entry, frame, onChange }) => (
    <TextInput
      {...frame}
      placeholder={t.field.automatic}
      value={asText(entry.value)}
      onChange={(event) => onChange({ value: event.currentTarget.value })}
    />
  ),
};
