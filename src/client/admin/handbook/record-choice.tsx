import { useState, type ReactNode } from 'react';
import { NO_ENTRY } from '../../fields/field-ui.ts';
import { RefPicker } from '../../fields/ref-picker.tsx';

interface RecordChoiceProps {
  label: string;
  entity: string;
  id: string | null;
  onChange: (id: string | null) => void;
}

export function RecordChoice({ label, entity, id, onChange }: RecordChoiceProps): ReactNode {
  // The parent holds only the id, so typed text that matches no record is kept here.
  const [held, setHeld] = useState({ entity, entry: NO_ENTRY });
  return (
    <RefPicker
      key={entity}
      field={{ name: entity, label, type: 'ref', to: entity, required: false }}
      entry={held.entity === entity && held.entry.value === id ? held.entry : { value: id }}
      frame={{ label }}
      onChange={(entry) => {
        setHeld({ entity, entry });
        onChange(entry.value as string | null);
      }}
    />
  );
}
