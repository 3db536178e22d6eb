import { NumberInput, Select, Stack } from '@mantine/core';
import { SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DecimalMark, ReadingOptions } from '../../core/protocol/import-export.ts';
import { t } from '../messages/catalogue.ts';
import { ToolbarPanel } from '../ui/toolbar.tsx';

export interface Reading extends ReadingOptions {
  decimal?: DecimalMark;
}

interface ReadingPanelProps {
  value: Reading;
  onChange: (change: Reading) => void;
}

function optionsOf(labels: Record<string, string>): { value: string; label: string }[] {
  const given = Object.entries(labels).map(([value, label]) => ({ value, label }));
  return [{ value: '', label: t.transfer.detect }, ...given];
}

const IN_PANEL = { allowDeselect: false, comboboxProps: { withinPortal: false } };

/** Overrules the server's guesses about how the files are written. */
export function ReadingPanel({ value, onChange }: ReadingPanelProps): ReactNode {
  const { encoding, header_row: headerRow, decimal } = value;
  const active = [encoding, headerRow, decimal].filter((option) => option !== undefined).length;
  return (
    <ToolbarPanel icon={SlidersHorizontal} label={t.transfer.options} active={active} width={300}>
      <Stack gap="sm">
        <NumberInput
          label={t.transfer.headerRow}
          description={t.transfer.headerRowHint}
          placeholder={t.transfer.detect}
          allowDecimal={false}
          allowNegative={false}
          hideControls
          value={headerRow ?? ''}
          onChange={(row) => onChange({ header_row: row === '' ? undefined : Number(row) })}
        />
        <Select
          {...IN_PANEL}
          label={t.transfer.encoding}
          description={t.transfer.encodingHint}
          data={optionsOf(t.transfer.encodings)}
          value={encoding ?? ''}
          onChange={(chosen) => onChange({ encoding: chosen || undefined })}
        />
        <Select
          {...IN_PANEL}
          label={t.transfer.decimal}
          description={t.transfer.decimalHint}
          data={optionsOf(t.transfer.marks)}
          value={decimal ?? ''}
          onChange={(chosen) => onChange({ decimal: (chosen || undefined) as DecimalMark | undefined })}
        />
      </Stack>
    </ToolbarPanel>
  );
}
