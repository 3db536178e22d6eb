import { Hash } from 'lucide-react';
import { t } from '../messages/catalogue.ts';
import type { FieldUi } from './field-ui.ts';
import { text } from './text.tsx';
import { TypedInput } from './typed-input.tsx';

export const sequence: FieldUi = {
  ...text,
  icon: Hash,
  width: 150,
  stretches: false,
  wide: false,
  offersUnique: false,
  Control: (control) => <TypedInput control={control} input={{ placeholder: t.field.automatic }} />,
};
