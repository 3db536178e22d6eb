import { ActionIcon, Popover, TextInput } from '@mantine/core';
import { useId, type ReactNode } from 'react';
import { CHOICE_COLORS } from '../../../core/fields/field-spec.ts';
import { hexOf, hue } from '../../ui/tag.tsx';
import { Group } from '../controls/group.tsx';
import { b } from '../messages.ts';
import classes from './fields.module.css';
import type { ValueRow } from './value-rows.ts';

interface ValueDetailsProps {
  row: ValueRow;
  /** The colour that it has on screen, whether chosen or not. */
  shown: string;
  onChange: (changed: Partial<ValueRow>) => void;
}

/** A value's colour, as a button that opens the colours and the value's explanation. */
export function ValueDetails({ row, shown, onChange }: ValueDetailsProps): ReactNode {
  const words = b.fields.values;
  const group = useId();
  return (
    <Popover position="bottom-start" trapFocus returnFocus>
      <Popover.Target>
        <ActionIcon data-key="color help" size={26} aria-label={words.details({ label: row.label })}>
          <span className={classes.swatch} style={hue(shown)} />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown p="sm" w={270}>
        <Group label={words.color}>
          <div className={classes.swatches}>
            {CHOICE_COLORS.map((color) => (
              <input
                key={color}
                type="radio"
                name={group}
                aria-label={words.colors[color]}
                title={words.colors[color]}
                className={classes.swatch}
                style={hue(color)}
                checked={color === shown}
                onChange={() => onChange({ color })}
              />
            ))}
            <input
              type="color"
              aria-label={words.ownColor}
              title={words.ownColor}
              value={hexOf(shown)}
              onChange={({ target }) => onChange({ color: target.value })}
            />
          </div>
        </Group>
        <TextInput
          mt="sm"
          label={words.help}
          value={row.help ?? ''}
          onChange={({ target }) => onChange({ help: target.value || undefined })}
        />
      </Popover.Dropdown>
    </Popover>
  );
}
