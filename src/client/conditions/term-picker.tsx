import { Button, Combobox, TextInput, useCombobox } from '@mantine/core';
import { ChevronLeft, ChevronRight, Ellipsis, type LucideIcon } from 'lucide-react';
import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import { choicesWithin, firstChoices, type TermChoice } from '../../core/conditions/choices.ts';
import type { Vocabulary } from '../../core/conditions/vocabulary.ts';
import { simplified } from '../fields/options.ts';
import { FIELD_UIS } from '../fields/registry.tsx';
import { t } from '../messages/catalogue.ts';
import classes from './conditions.module.css';
import { useSentenceSettings } from './context.ts';

const SEARCHED_LINKS = 2;
const MOST_FOUND = 40;
const SECTIONS = ['fields', 'context', 'inputs', 'links', 'constants', 'tables'] as const;

/** An entry that is no term, such as "A formula". */
export interface OtherChoice {
  label: string;
  onPick: () => void;
  /** Whether it stands before the terms. */
  isFirst?: boolean;
}

interface Entry {
  label: string;
  run: () => void;
  section?: (typeof SECTIONS)[number];
  icon?: LucideIcon;
  leadsOn?: boolean;
}

interface TermPickerProps {
  vocabulary: Vocabulary;
  label: string;
  /** What is chosen now. */
  shown?: string;
  placeholder?: string;
  /** With this text, the picker is a button beside another control. */
  button?: string;
  offers: (choice: TermChoice) => boolean;
  /** Whether "me" and "today" stand before the fields. */
  isContextFirst?: boolean;
  others?: OtherChoice[];
  onPick: (choice: TermChoice) => void;
  className?: string;
  autoFocus?: boolean;
  'data-autofocus'?: boolean;
}

/** The choices whose labels hold every word, the nearest first. A choice behind a link must match by its own label too. */
function found(
  vocabulary: Vocabulary,
  search: string,
  offers: (choice: TermChoice) => boolean,
): TermChoice[] {
  const words = simplified(search.replaceAll('›', ' ')).split(' ');
  const hits: TermChoice[] = [];
  let level = firstChoices(vocabulary);
  for (let links = 0; links <= SEARCHED_LINKS && hits.length < MOST_FOUND; links++) {
    if (links > 0) level = level.flatMap((choice) => choicesWithin(vocabulary, choice, t.condition.total));
    const matches = level.filter((choice) => {
      const label = simplified(choice.label);
      const own = label.split('›').at(-1)!;
      return words.every((word) => label.includes(word)) && own.includes(words.at(-1)!) && offers(choice);
    });
    const isExact = ({ label }: TermChoice): number => Number(simplified(label) === simplified(search));
    hits.push(...matches.sort((a, b) => isExact(b) - isExact(a)));
  }
  return hits.slice(0, MOST_FOUND);
}

/** Picks a field, also through links, or "me", "today" and their like. Typing searches them all. */
export function TermPicker(props: TermPickerProps): ReactNode {
  const { vocabulary, label, shown = '', button, offers, others = [], onPick } = props;
  const { inPanel } = useSentenceSettings();
  const [search, setSearch] = useState<string | null>(null);
  const [trail, setTrail] = useState<TermChoice[]>([]);
  const combobox = useCombobox({
    onDropdownClose() {
      combobox.resetSelectedOption();
      setSearch(null);
      setTrail([]);
    },
    onDropdownOpen: () => button && combobox.focusSearchInput(),
  });
  const { selectOption } = combobox;
  useEffect(() => {
    // Behind a link, the first entry leads back.
    if (search || trail.length > 0) selectOption(search ? 0 : 1);
  }, [search, trail, selectOption]);

  const finishing = (run: () => void) => (): void => {
    combobox.closeDropdown();
    if (button) combobox.focusTarget();
    run();
  };
  const picking = (choice: TermChoice): Entry => ({
    label: choice.label,
    icon: FIELD_UIS[choice.field.type].icon,
    run: finishing(() => onPick(choice)),
  });
  const other = ({ label: text, onPick: run }: OtherChoice): Entry => ({ label: text, run: finishing(run) });
  const within = (choice: TermChoice): TermChoice[] => choicesWithin(vocabulary, choice, t.condition.total);

  function listEntries(): Entry[] {
    if (search?.trim()) {
      const named = others.filter((one) => simplified(one.label).includes(simplified(search)));
      return [...found(vocabulary, search, offers).map(picking), ...named.map(other)];
    }
    const owner = trail.at(-1);
    const choices = owner ? within(owner) : firstChoices(vocabulary);
    const leadsOn = (choice: TermChoice): boolean =>
      within(choice).some((inner) => offers(inner) || within(inner).some(offers));
    const entries = [
      ...choices
        .filter(offers)
        .map((choice): Entry => ({ ...picking(choice), section: choice.section ?? 'fields' })),
      ...choices.filter(leadsOn).map((choice): Entry => ({
        label: `${choice.label} › …`,
        section: choice.section === 'tables' ? 'tables' : 'links',
        leadsOn: true,
        run: () => setTrail([...trail, choice]),
      })),
    ];
    const order = props.isContextFirst ? ['context', ...SECTIONS] : [...SECTIONS];
    entries.sort((a, b) => order.indexOf(a.section!) - order.indexOf(b.section!));
    if (owner)
      return [
        { label: t.condition.back, icon: ChevronLeft, run: () => setTrail(trail.slice(0, -1)) },
        ...entries,
      ];
    return [
      ...others.filter((one) => one.isFirst).map(other),
      ...entries,
      ...others.filter((one) => !one.isFirst).map(other),
    ];
  }

  const entries = combobox.dropdownOpened ? listEntries() : [];
  const runs: Entry[][] = [];
  for (const entry of entries)
    if (runs.length > 0 && runs.at(-1)![0]!.section === entry.section) runs.at(-1)!.push(entry);
    else runs.push([entry]);

  const option = (entry: Entry): ReactNode => (
    <Combobox.Option
      key={entries.indexOf(entry)}
      value={String(entries.indexOf(entry))}
      className={classes.option}
    >
      {entry.icon && <entry.icon size={14} />}
      <span>{entry.label}</span>
      {entry.leadsOn && <ChevronRight size={14} />}
    </Combobox.Option>
  );

  function takeTyped({ key }: KeyboardEvent): void {
    if (key === 'Tab' && search?.trim()) entries[Math.max(0, combobox.getSelectedOptionIndex())]?.run();
  }

  return (
    <Combobox
      store={combobox}
      withinPortal={!inPanel}
      keepMounted={false}
      width="min(20rem, 90vw)"
      position={button ? 'bottom-end' : 'bottom-start'}
      onOptionSubmit={(index) => entries[Number(index)]?.run()}
    >
      {button ? (
        <Combobox.Target targetType="button" withAriaAttributes={false}>
          <Button
            variant="subtle"
            aria-label={`${button} (${label})`}
            aria-expanded={combobox.dropdownOpened}
            rightSection={<Ellipsis size={12} />}
            styles={{ section: { marginInlineStart: 2 } }}
            onClick={() => combobox.toggleDropdown()}
          >
            {button}
          </Button>
        </Combobox.Target>
      ) : (
        <Combobox.Target withExpandedAttribute>
          <TextInput
            className={props.className}
            autoFocus={props.autoFocus}
            data-autofocus={props['data-autofocus']}
            aria-label={label}
            title={shown}
            autoComplete="off"
            placeholder={shown || (props.placeholder ?? t.field.choose)}
            value={search ?? shown}
            rightSection={<Combobox.Chevron />}
            rightSectionWidth={24}
            rightSectionPointerEvents="none"
            onFocus={({ currentTarget }) => currentTarget.select()}
            onClick={() => combobox.openDropdown()}
            onKeyDown={takeTyped}
            onBlur={() => {
              if (search?.trim() && simplified(entries[0]?.label ?? '') === simplified(search))
                entries[0]!.run();
              combobox.closeDropdown();
            }}
            onChange={({ currentTarget }) => {
              setSearch(currentTarget.value);
              combobox.openDropdown();
            }}
          />
        </Combobox.Target>
      )}
      <Combobox.Dropdown>
        {button && (
          <Combobox.Search
            aria-label={t.field.search}
            placeholder={t.field.search}
            value={search ?? ''}
            onBlur={({ relatedTarget }) =>
              relatedTarget !== combobox.targetRef.current && combobox.closeDropdown()
            }
            onKeyDown={({ key }) =>
              (key === 'Escape' || key === 'Tab') && combobox.targetRef.current?.focus()
            }
            onChange={({ currentTarget }) => setSearch(currentTarget.value)}
          />
        )}
        <Combobox.Options aria-label={label} mah="19rem">
          {runs.map((run, index) =>
            run[0]!.section ? (
              <Combobox.Group key={index} label={t.condition.sections[run[0]!.section]}>
                {run.map(option)}
              </Combobox.Group>
            ) : (
              run.map(option)
            ),
          )}
        </Combobox.Options>
        {entries.length === 0 && <Combobox.Empty>{t.field.noMatch}</Combobox.Empty>}
      </Combobox.Dropdown>
    </Combobox>
  );
}
