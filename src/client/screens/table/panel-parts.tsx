import { ActionIcon, Button, Group, Select } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { typedSingleSelect } from '../../fields/typed-select.ts';
import { t } from '../../messages/catalogue.ts';
import type { Column } from '../../model/app.ts';

interface PanelSelectProps {
  label: string;
  placeholder?: string;
  options: { value: string; label: string }[];
  value: string | null;
  onChange: (value: string) => void;
}

export function PanelSelect({ label, placeholder, options, value, onChange }: PanelSelectProps): ReactNode {
  return (
    <Select
      {...typedSingleSelect(options, value, onChange)}
      aria-label={label}
      placeholder={placeholder ?? t.field.choose}
      searchable={options.length > 12}
      nothingFoundMessage={t.field.noMatch}
      allowDeselect={false}
      comboboxProps={{ withinPortal: false, floatingStrategy: 'fixed' }}
      onFocus={(event) => options.length > 12 && event.currentTarget.select()}
    />
  );
}

export function columnOptions(columns: Column[]): PanelSelectProps['options'] {
  return columns.map(({ path, label }) => ({ value: path, label }));
}

export function RemoveButton({ label, onClick }: { label: string; onClick: () => void }): ReactNode {
  return (
    <ActionIcon aria-label={label} onClick={onClick}>
      <X size={15} />
    </ActionIcon>
  );
}

interface PanelFooterProps {
  addLabel: string;
  onAdd?: () => void;
  clearLabel: string;
  onClear?: () => void;
}

export function PanelFooter({ addLabel, onAdd, clearLabel, onClear }: PanelFooterProps): ReactNode {
  return (
    <Group justify="space-between" mx={-4} mb={-4}>
      <Button variant="subtle" leftSection={<Plus size={15} />} disabled={!onAdd} onClick={onAdd}>
        {addLabel}
      </Button>
      {onClear && (
        <Button variant="subtle" onClick={onClear}>
          {clearLabel}
        </Button>
      )}
    </Group>
  );
}
