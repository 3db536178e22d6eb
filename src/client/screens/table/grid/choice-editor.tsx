import { Combobox, TextInput, useCombobox } from '@mantine/core';
import { Check } from 'lucide-react';
import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import { asList, NO_ENTRY, type ControlProps } from '../../../fields/field-ui.ts';
import { matchesAmong, matchingOption, optionsOf } from '../../../fields/options.ts';
import { textOf, Value } from '../../../fields/registry.tsx';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { toggled } from '../column-order.ts';
import classes from './grid.module.css';

/** A choice in a cell. Unlike in a form, its list is open at once, and typing always searches it. */
export function ChoiceEditor({ field, entry, frame, onChange }: ControlProps): ReactNode {
  const app = useApp();
  const [typed, setTyped] = useState('');
  const combobox = useCombobox({ opened: true });
  const { selectFirstOption, resetSelectedOption } = combobox;
  const chosen = asList(entry.value);
  const matches = matchesAmong(optionsOf(field), typed);
  const { options } = matches;
  const highlights = matchingOption(matches, 'accept') !== undefined;
  useEffect(
    () => void (highlights ? selectFirstOption() : resetSelectedOption()),
    [typed, highlights, selectFirstOption, resetSelectedOption],
  );

  function choose(value: string): void {
    // Typing the name of a value that is there already does not take it out.
    const several = typed && chosen.includes(value) ? chosen : toggled(chosen, value);
    onChange({ value: field.multiple ? several : value });
    setTyped('');
  }

  function onKeyDownCapture(event: KeyboardEvent): void {
    const { key } = event;
    if (key === 'Backspace' && typed === '')
      onChange(field.multiple ? { value: chosen.slice(0, -1) } : NO_ENTRY);
    const option = options[combobox.getSelectedOptionIndex()];
    if (!option || (key !== 'Enter' && key !== 'Tab')) return;
    choose(option.value);
    resetSelectedOption();
    // In a multiple choice, Enter picks one value and keeps the list open.
    if (field.multiple && key === 'Enter') event.stopPropagation();
  }

  return (
    <Combobox
      store={combobox}
      onOptionSubmit={choose}
      withinPortal={false}
      position="bottom-start"
      offset={4}
    >
      <Combobox.Target withExpandedAttribute>
        <TextInput
          {...frame}
          placeholder={textOf(field, entry, app) || t.field.choose}
          value={typed}
          onChange={(event) => {
            setTyped(event.currentTarget.value);
            resetSelectedOption();
          }}
          onKeyDownCapture={onKeyDownCapture}
        />
      </Combobox.Target>
      <Combobox.Dropdown miw="12rem">
        <Combobox.Options aria-label={field.label} aria-multiselectable={field.multiple}>
          {options.map(({ value }) => (
            <Combobox.Option key={value} value={value} className={classes.option}>
              <Value field={field} cell={{ value }} />
              {chosen.includes(value) && <Check size={14} role="img" aria-label={t.grid.chosen} />}
            </Combobox.Option>
          ))}
        </Combobox.Options>
        {options.length === 0 && <Combobox.Empty>{t.field.noMatch}</Combobox.Empty>}
      </Combobox.Dropdown>
    </Combobox>
  );
}
