import { CloseButton, Combobox, InputBase, Loader } from '@mantine/core';
import { Check } from 'lucide-react';
import { useEffect, type KeyboardEvent, type ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';
import { asList, NO_ENTRY, type ControlProps } from './field-ui.ts';
import classes from './fields.module.css';
import { entryOfOption, matchingOption, type Matches } from './options.ts';
import type { PickerState } from './use-picker.ts';

interface PickerProps extends ControlProps {
  state: PickerState;
  /** What the value is called. */
  label: string;
  placeholder: string;
  /** While a search is under way, these are the last one's. */
  matches: Matches | undefined;
  /** Whether the matches answer the search as it now stands. */
  current: boolean;
  error?: Error | null;
}

/** One value from a list that is searched by typing. Only an option that the text means beyond doubt is highlighted. */
export function Picker(props: PickerProps): ReactNode {
  const { field, entry, frame, inPanel, state, label, placeholder, matches, current, error } = props;
  const { combobox, typed, search, busy } = state;
  const { dropdownOpened, selectFirstOption, resetSelectedOption } = combobox;
  const options = matches?.options ?? [];
  const known = current ? matches : undefined;
  const fault = typed === null ? entry.fault : undefined;

  const highlights = dropdownOpened && known !== undefined && matchingOption(known, 'accept') !== undefined;
  const listed = options.map(({ value }) => value).join();
  useEffect(
    () => void (highlights ? selectFirstOption() : resetSelectedOption()),
    [highlights, listed, search, selectFirstOption, resetSelectedOption],
  );

  function choose(value: string): void {
    const option = options.find((candidate) => candidate.value === value);
    if (option) state.take(entryOfOption(field, option, entry));
    combobox.closeDropdown();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, nativeEvent } = event;
    if (nativeEvent.isComposing) return;
    if (key === 'Escape') state.type(null);
    if (!dropdownOpened || (key !== 'Enter' && key !== 'Tab')) return;
    if (key === 'Enter') event.preventDefault();
    const option = options[combobox.getSelectedOptionIndex()];
    // Ctrl+Enter goes on to save the form, which has to wait until it holds the new value.
    const saves = ctrlKey || metaKey;
    if (!option) void state.finish('accept', saves ? undefined : known);
    else if (saves) void state.takeLater(Promise.resolve(entryOfOption(field, option, entry)));
    else choose(option.value);
    combobox.closeDropdown();
  }

  const clearable = (entry.value !== null || fault !== undefined) && !field.required;
  function rightSection(): ReactNode {
    if (busy) return <Loader size={14} />;
    if (!clearable) return <Combobox.Chevron />;
    return (
      <CloseButton
        size={24}
        aria-label={t.field.clear({ label: field.label })}
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => state.take(NO_ENTRY)}
      />
    );
  }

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
          error={frame.error ?? fault}
          placeholder={placeholder}
          value={typed ?? entry.typed ?? label}
          rightSectionPointerEvents={clearable ? 'all' : 'none'}
          rightSection={rightSection()}
          onFocus={(event) => typed === null && event.currentTarget.select()}
          onClick={() => combobox.openDropdown()}
          onChange={(event) => {
            state.type(event.currentTarget.value);
            resetSelectedOption();
            combobox.openDropdown();
          }}
          onKeyDown={onKeyDown}
          onBlur={(event) => {
            // The person has only gone to another window, perhaps to look the name up.
            if (document.activeElement === event.currentTarget) return;
            void state.finish('leave', known);
            combobox.closeDropdown();
          }}
        />
      </Combobox.Target>
      <OptionList field={field} entry={entry} matches={matches} current={current} error={error} />
    </Combobox>
  );
}

export function OptionList({
  field,
  entry,
  matches,
  current,
  error,
}: Pick<PickerProps, 'field' | 'entry' | 'matches' | 'current' | 'error'>): ReactNode {
  const options = matches?.options ?? [];
  const chosen = asList(entry.value);
  return (
    <Combobox.Dropdown miw="15rem">
      <Combobox.Options
        aria-label={field.label}
        aria-multiselectable={field.multiple || undefined}
        onMouseDown={(event) => event.preventDefault()}
      >
        {options.map((option) => (
          <Combobox.Option
            key={option.value}
            value={option.value}
            active={chosen.includes(option.value)}
            className={classes.option}
          >
            <span style={{ paddingInlineStart: `${Math.min(option.depth ?? 0, 8)}em` }}>{option.label}</span>
            {option.detail && <span className={classes.muted}>{option.detail}</span>}
            {field.multiple && chosen.includes(option.value) && (
              <Check size={14} role="img" aria-label={t.grid.chosen} />
            )}
          </Combobox.Option>
        ))}
      </Combobox.Options>
      {(error ?? options.length === 0) && (
        <Combobox.Empty>{error?.message ?? (current ? t.field.noMatch : t.field.searching)}</Combobox.Empty>
      )}
      {matches?.more && <Combobox.Footer className={classes.muted}>{t.field.keepTyping}</Combobox.Footer>}
    </Combobox.Dropdown>
  );
}
