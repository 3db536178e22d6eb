import { Button, Input, Stack } from '@mantine/core';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';
import { asList, NO_ENTRY, oneOf, type ControlProps, type Entry, type FieldUi } from './field-ui.ts';

/** A control for each of an input's values. Those left empty do not count. */
export function MultiInput({
  field,
  entry,
  frame,
  onChange,
  scope,
  One,
}: ControlProps & { One: FieldUi['Control'] }): ReactNode {
  const given = asList(entry.value).map((value): Entry => ({ value }));
  const items = entry.items ?? (given.length > 0 ? given : [NO_ENTRY]);
  const change = (changed: Entry[]): void => onChange({ value: null, items: changed });
  const { 'data-autofocus': autofocus, ...wrapper } = frame;
  return (
    <Input.Wrapper {...wrapper} labelElement="div">
      <Stack gap={6} align="stretch">
        {items.map((item, index) => (
          <One
            key={index}
            field={oneOf(field)}
            entry={item}
            scope={scope}
            frame={{
              'aria-label': t.field.nth({ label: field.label, position: index + 1 }),
              'data-autofocus': autofocus,
            }}
            onChange={(changed) => change(items.with(index, changed))}
          />
        ))}
        <Button
          variant="subtle"
          me="auto"
          leftSection={<Plus size={14} />}
          onClick={() => change([...items, NO_ENTRY])}
        >
          {t.field.another}
        </Button>
      </Stack>
    </Input.Wrapper>
  );
}
