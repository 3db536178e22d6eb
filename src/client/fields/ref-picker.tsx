import { CloseButton, Combobox, InputBase, useCombobox } from '@mantine/core';
import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useTitle } from '../api/queries.ts';
import { t } from '../messages/catalogue.ts';
import { toastFailure } from '../ui/toasts.tsx';
import { asText, NO_ENTRY, type ControlProps } from './field-ui.ts';
import classes from './fields.module.css';
import { useRefOptions, type RefOption } from './use-ref-options.ts';

export function RefPicker({ field, entry, frame, onChange, inPanel, scope }: ControlProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const combobox = useCombobox({ onDropdownClose: () => combobox.resetSelectedOption() });
  const { dropdownOpened, selectFirstOption } = combobox;
  const { options, more, current, error, best } = useRefOptions(field, typed ?? '', dropdownOpened, scope);
  const id = asText(entry.value) || null;
  const fetchedTitle = useTitle(field.to ?? '', entry.title === undefined ? id : null);
  const title = id === null ? '' : (entry.title ?? fetchedTitle ?? field.label);

  useEffect(() => {
    if (typed && current) selectFirstOption();
  }, [typed, current, selectFirstOption]);

  function close(): void {
    setTyped(null);
    combobox.closeDropdown();
  }

  function take(option: RefOption | undefined): void {
    if (option) onChange({ value: option.id, title: option.title });
  }

  function choose(chosen: string): void {
    take(options.find((option) => option.id === chosen));
    close();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') setTyped(null);
    if (event.key === 'Enter' && dropdownOpened) event.preventDefault();
    if (!typed || (event.key !== 'Enter' && event.key !== 'Tab')) return;
    if (!current) {
      // A quick typist is ahead of the list, whose options still answer an earlier search.
      best().then(take, toastFailure);
      close();
    } else if (event.key === 'Tab') combobox.clickSelectedOption();
  }

  const clearable = id !== null && !field.required;
  return (
    <Combobox
      store={combobox}
      onOptionSubmit={choose}
      withinPortal={!inPanel}
      position="bottom-start"
      keepMounted={false}
      // The list grows when its options arrive, and may then fit only above.
      preventPositionChangeWhenVisible={false}
    >
      <Combobox.Target withExpandedAttribute>
        <InputBase
          {...frame}
          placeholder={t.field.search}
          value={typed ?? title}
          rightSectionPointerEvents={clearable ? 'all' : 'none'}
          rightSection={
            clearable ? (
              <CloseButton
                size={24}
                aria-label={t.field.clear(field.label)}
                onClick={() => onChange(NO_ENTRY)}
              />
            ) : (
              <Combobox.Chevron />
            )
          }
          onFocus={(event) => event.currentTarget.select()}
          onClick={() => combobox.openDropdown()}
          onChange={(event) => {
            setTyped(event.currentTarget.value);
            combobox.openDropdown();
          }}
          onKeyDown={onKeyDown}
          onBlur={() => {
            if (typed === '') onChange(NO_ENTRY);
            close();
          }}
        />
      </Combobox.Target>
      <Combobox.Dropdown miw="15rem">
        <Combobox.Options aria-label={field.label} onMouseDown={(event) => event.preventDefault()}>
          {options.map((option) => (
            <Combobox.Option
              key={option.id}
              value={option.id}
              active={option.id === id}
              className={classes.option}
            >
              <span>{option.title}</span>
              {option.detail && <span className={classes.muted}>{option.detail}</span>}
            </Combobox.Option>
          ))}
        </Combobox.Options>
        {(error ?? options.length === 0) && (
          <Combobox.Empty>{error?.message ?? (current ? t.field.noMatch : t.field.searching)}</Combobox.Empty>
        )}
        {more && <Combobox.Footer className={classes.muted}>{t.field.keepTyping}</Combobox.Footer>}
      </Combobox.Dropdown>
    </Combobox>
  );
}
