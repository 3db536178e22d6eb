import type { OptionsFilter } from '@mantine/core';
import type { FocusEvent, KeyboardEvent } from 'react';
import { matchesAmong, matchingOption, type CommitTrigger, type Option } from './options.ts';

interface TypedSelectProps {
  filter: OptionsFilter;
  onKeyDown: (event: KeyboardEvent<HTMLInputElement>) => void;
  onBlur: (event: FocusEvent<HTMLInputElement>) => void;
}

const listOf = (input: Element | null): HTMLElement | null =>
  document.getElementById(input?.getAttribute('aria-controls') ?? '');

/** Makes a searchable Mantine list accept typed text, as a picker does. By default it discards the text. */
export function typedSelect(
  options: Option[],
  onTyped: (option: Option | undefined, text: string, leaving: CommitTrigger) => void,
): TypedSelectProps {
  function finish({ value, readOnly }: HTMLInputElement, leaving: CommitTrigger): boolean {
    if (readOnly || value.trim() === '') return false;
    onTyped(matchingOption(matchesAmong(options, value), leaving), value.trim(), leaving);
    return true;
  }
  return {
    filter: ({ search }) => matchesAmong(options, search).options,
    onKeyDown(event) {
      const input = event.currentTarget;
      const list = listOf(input);
      // Mantine itself selects an option that was reached with the arrow keys.
      if (!list || list.querySelector('[data-combobox-selected]') || event.nativeEvent.isComposing) return;
      if (event.key === 'Tab') finish(input, 'accept');
      else if (event.key === 'Enter' && finish(input, 'accept')) event.preventDefault();
    },
    onBlur: ({ currentTarget }) => void finish(currentTarget, 'leave'),
  };
}

/** For a list of which one is chosen. The list closes on Enter, as it does on a click. */
export function typedSingleSelect(
  options: Option[],
  value: string | null,
  onChange: (value: string) => void,
): TypedSelectProps & { data: Option[]; value: string | null; onChange: (value: string | null) => void } {
  function choose(chosen: string | null | undefined): void {
    if (chosen && chosen !== value) onChange(chosen);
  }
  const typing = typedSelect(options, (option, _, leaving) => {
    const listed = option && leaving === 'accept' && listedOption(option);
    if (listed) listed.click();
    else choose(option?.value);
  });
  return { ...typing, data: options, value, onChange: choose };
}

function listedOption({ value }: Option): HTMLElement | null | undefined {
  return listOf(document.activeElement)?.querySelector(`[role=option][value="${CSS.escape(value)}"]`);
}
