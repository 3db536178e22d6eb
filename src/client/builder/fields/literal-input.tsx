import { useState, type ReactNode } from 'react';
import { namesIn, textIn } from '../../../core/editing/document.ts';
import type { YamlValue } from '../../../core/editing/write-yaml.ts';
import type { FieldSpec } from '../../../core/fields/field-spec.ts';
import { isBoolean, isEmpty } from '../../../core/fields/field-types.ts';
import type { Entry } from '../../fields/field-ui.ts';
import { Control } from '../../fields/registry.tsx';
import { useSaveBlocker } from '../panel/save-blockers.ts';

interface LiteralInputProps {
  name: string;
  field: FieldSpec;
  value: YamlValue | undefined;
  onChange: (value: YamlValue | undefined) => void;
  /** Why the value that was read does not do. */
  fault?: string | null;
}

/** A value in the file, entered with the control that a record's form has for it. The field gives the label. */
export function LiteralInput({ name, field, value, onChange, fault = null }: LiteralInputProps): ReactNode {
  const [entry, setEntry] = useState<Entry>(() => ({
    value: field.multiple ? namesIn(value) : isBoolean(field) ? value === true : textIn(value) || null,
  }));
  const error = entry.fault ?? fault;
  useSaveBlocker(error);
  return (
    <div data-key={name}>
      <Control
        field={field}
        entry={entry}
        frame={{ label: field.label, error: error ?? undefined }}
        onChange={(changed) => {
          setEntry(changed);
          if (changed.value !== entry.value) onChange(isEmpty(changed.value) ? undefined : changed.value);
        }}
      />
    </div>
  );
}
