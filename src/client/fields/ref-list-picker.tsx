import { Combobox, Loader, Pill, PillsInput, useCombobox } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { useEffect, type KeyboardEvent, type ReactNode } from 'react';
import { useTitles } from '../api/queries.ts';
import { t } from '../messages/catalogue.ts';
import { own } from '../model/values.ts';
import { asList, type ControlProps } from './field-ui.ts';
import classes from './fields.module.css';
import { matchingOption } from './options.ts';
import { OptionList } from './picker.tsx';
import { useRecordOptions } from './ref-picker.tsx';
import { useLinkList } from './use-link-list.ts';

/** Several records, from a list that is searched by typing. Enter adds one and leaves room for the next. */
export function RefListPicker(control: ControlProps): ReactNode {
  const { field, entry, frame, inPanel } = control;
  const { 'aria-label': name, 'data-autofocus': autofocus, ...wrapper } = frame;
  const list = useLinkList(control);
  const combobox = useCombobox({ onDropdownClose: () => combobox.resetSelectedOption() });
  const { dropdownOpened, selectFirstOption, resetSelectedOption } = combobox;
  const search = list.text.trim();
  const offered = useRecordOptions(control, search, dropdownOpened);
  const options = offered.matches?.options ?? [];
  const ids = asList(entry.value);
  const untitled = ids.filter((id) => own(entry.titles, id) === undefined);
  const titles = { ...useTitles(field.to ?? '', untitled), ...entry.titles };

  const highlights = dropdownOpened && offered.current && Boolean(matchingOption(offered.matches!, 'accept'));
  const listed = options.map(({ value }) => value).join();
  useEffect(
    () => void (highlights ? selectFirstOption() : resetSelectedOption()),
    [highlights, listed, search, selectFirstOption, resetSelectedOption],
  );

  // The list would cover the message.
  useDidUpdate(() => void (entry.fault && combobox.closeDropdown()), [entry.fault]);

  function choose(id: string): void {
    const option = options.find(({ value }) => value === id);
    // Typing the name of a record that is there already does not take it out.
    if (ids.includes(id) && search === '') list.remove(id);
    else if (option) list.add(option);
    resetSelectedOption();
  }

  function onKeyDownCapture(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, nativeEvent } = event;
    if (nativeEvent.isComposing) return;
    if (key === 'Escape' && dropdownOpened) list.type('');
    if (key === 'Backspace' && list.text === '' && ids.length > 0) list.remove(ids.at(-1)!);
    if (key !== 'Enter' && key !== 'Tab') return;
    const option = dropdownOpened ? options[combobox.getSelectedOptionIndex()] : undefined;
    if (option && (key === 'Enter' || search !== '')) choose(option.value);
    else void list.addTyped('accept');
    if (key === 'Enter' && dropdownOpened) event.preventDefault();
    // Ctrl+Enter goes on to save, and so does Enter once there is nothing to add.
    if (key === 'Enter' && !ctrlKey && !metaKey && (option ?? search)) event.stopPropagation();
    else combobox.closeDropdown();
  }

  return (
    <Combobox
      store={combobox}
      onOptionSubmit={choose}
      withinPortal={!inPanel}
      position="bottom-start"
      keepMounted={false}
      preventPositionChangeWhenVisible={false}
    >
      <Combobox.DropdownTarget>
        <PillsInput
          {...wrapper}
          error={frame.error ?? entry.fault}
          rightSection={list.waiting.length > 0 ? <Loader size={14} /> : <Combobox.Chevron />}
          rightSectionPointerEvents="none"
          onClick={() => combobox.openDropdown()}
        >
          <Pill.Group className={classes.pills}>
            {ids.map((id) => {
              const title = own(titles, id) ?? field.label;
              return (
                <Pill
                  key={id}
                  withRemoveButton
                  removeButtonProps={{ 'aria-label': t.field.remove({ title }), 'aria-hidden': false }}
                  onRemove={() => list.remove(id)}
                >
                  {title}
                </Pill>
              );
            })}
            {list.waiting.map((text, index) => (
              <Pill key={index} className={classes.muted}>
                {text}
              </Pill>
            ))}
            <Combobox.EventsTarget withExpandedAttribute>
              <PillsInput.Field
                aria-label={name}
                aria-description={ids.map((id) => own(titles, id)).join(', ') || undefined}
                data-autofocus={autofocus}
                placeholder={t.field.search}
                value={list.text}
                onChange={(event) => {
                  list.type(event.currentTarget.value);
                  resetSelectedOption();
                  combobox.openDropdown();
                }}
                onKeyDownCapture={onKeyDownCapture}
                onBlur={(event) => {
                  // The person has only gone to another window, perhaps to look the name up.
                  if (document.activeElement === event.currentTarget) return;
                  void list.addTyped('leave');
                  combobox.closeDropdown();
                }}
              />
            </Combobox.EventsTarget>
          </Pill.Group>
        </PillsInput>
      </Combobox.DropdownTarget>
      <OptionList field={field} entry={entry} {...offered} />
    </Combobox>
  );
}
