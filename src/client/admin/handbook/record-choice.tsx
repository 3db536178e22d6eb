import type { ReactNode } from 'react';
import { RefPicker } from '../../fields/ref-picker.tsx';

interface RecordChoiceProps {
  label: string;
  entity: string;
  id: string | null;
  onChange: (id: string | null) => void;
}

export function RecordChoice({ label, entity, id, onChange }: RecordChoiceProps): ReactNode {
  return (
    <RefPicker
      key={entity}
      field={{ name: entity, label, type: 'ref', to: entity, required: false }}
      entry={{ value: id }}
      frame={{ label }}
      onChange={({ value }) => onChange(value as string | null)}
    />
  );
}
