import { TextInput } from '@mantine/core';
import { Plus } from 'lucide-react';
import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { asList, textIn } from '../../../core/editing/document.ts';
import { isState } from '../../../core/fields/field-types.ts';
import { colorOf } from '../../fields/choice-colors.ts';
import { Group } from '../controls/group.tsx';
import { RemoveButton } from '../controls/list-buttons.tsx';
import { MoveButtons } from '../controls/move-buttons.tsx';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { isComputed, specIn, typeIn, type OptionProps } from './field-keys.ts';
import classes from './fields.module.css';
import { distinctTexts, useHeldValues } from './use-held-values.ts';
import { ValueDetails } from './value-details.tsx';
import { isFilledIn, newRow, rowsIn, valuesOf, valuesToWrite, type ValueRow } from './value-rows.ts';

const MOST_PROPOSED = 100;

function faultOf(rows: ValueRow[]): string | null {
  const words = b.fields.values;
  const labels = rows.filter(isFilledIn).map(({ label }) => label.trim());
  const twice = rows.find(
    ({ value, label }) =>
      value === undefined &&
      labels.filter((other) => other.toLowerCase() === label.trim().toLowerCase()).length > 1,
  );
  return labels.length === 0 ? words.needsOne : twice ? words.twice({ label: twice.label.trim() }) : null;
}

/** The values of a choice or a status. The list always ends in a blank row, in which the next one is typed. */
export function ValuesEditor({ keys, onChange, stored }: OptionProps): ReactNode {
  const words = b.fields.values;
  const [written] = useState(keys.values);
  const [rows, setRows] = useState(() => [...rowsIn(written), newRow()]);
  const [isTouched, setTouched] = useState(false);
  const list = useRef<HTMLUListElement>(null);
  useSaveBlocker(faultOf(rows));

  function show(changed: ValueRow[]): void {
    setRows(changed.length > 0 && !isFilledIn(changed.at(-1)!) ? changed : [...changed, newRow()]);
    const values = valuesOf(changed.filter(isFilledIn));
    const keepsDefault = asList(keys.default).every((value) => values.includes(textIn(value)));
    onChange({ values: valuesToWrite(changed, written), ...(!keepsDefault && { default: undefined }) });
  }
  const change = (changed: ValueRow[]): void => (setTouched(true), show(changed));

  const held = useHeldValues(stored?.values || written || isComputed(keys) ? undefined : stored);
  const splits = keys.multiple === true;
  const proposed = held && distinctTexts(held, splits);
  const propose = useEffectEvent(() => {
    if (proposed && !isTouched && proposed.length <= MOST_PROPOSED)
      show(proposed.map((text) => newRow(text, text)));
  });
  // eslint-disable-next-line react-hooks/set-state-in-effect -- The form's keys follow the rows, and only an effect may change them.
  useEffect(() => propose(), [held, splits]);

  const focusRow = (index: number): void => list.current?.children[index]?.querySelector('input')?.focus();

  function onKeyDown(event: KeyboardEvent, index: number): void {
    // Enter leads on to the next value. In the blank row it saves.
    if (event.key !== 'Enter' || event.nativeEvent.isComposing || index === rows.length - 1) return;
    event.preventDefault();
    focusRow(index + 1);
  }

  function onPaste(event: ClipboardEvent, index: number): void {
    const lines = event.clipboardData
      .getData('text/plain')
      .split(/[\r\n\t]+/)
      .map((line) => line.trim())
      .filter(Boolean);
    if (lines.length < 2) return;
    event.preventDefault();
    change(
      rows.toSpliced(
        isFilledIn(rows[index]!) ? index + 1 : index,
        0,
        ...[...new Set(lines)].map((line) => newRow(line)),
      ),
    );
  }

  const spec = specIn(keys, '', '');
  const values = valuesOf(rows);
  const listed = rows.slice(0, -1);
  return (
    <Group name="values" label={words.title}>
      <ul ref={list} className={classes.rows}>
        {rows.map((row, index) => {
          const { id, label } = row;
          const changeRow = (changed: Partial<ValueRow>): void =>
            change(rows.with(index, { ...row, ...changed }));
          const isListed = index < listed.length;
          return (
            <li key={id}>
              {isListed ? (
                <ValueDetails
                  row={row}
                  shown={colorOf(spec, values[index]!) ?? 'gray'}
                  onChange={changeRow}
                />
              ) : (
                <Plus size={14} />
              )}
              <TextInput
                data-key="label"
                aria-label={isListed ? words.value({ number: index + 1 }) : words.add}
                placeholder={isListed ? undefined : words.add}
                autoComplete="off"
                value={label}
                onChange={({ target }) => changeRow({ label: target.value })}
                onKeyDown={(event) => onKeyDown(event, index)}
                onPaste={(event) => onPaste(event, index)}
              />
              {isListed && (
                <>
                  <MoveButtons
                    label={label}
                    items={listed}
                    index={index}
                    onChange={(moved) => change([...moved, rows.at(-1)!])}
                  />
                  <RemoveButton
                    label={label}
                    onRemove={() => (focusRow(index + 1), change(rows.toSpliced(index, 1)))}
                  />
                </>
              )}
            </li>
          );
        })}
      </ul>
      <p role="status" className={classes.note}>
        {proposed?.length
          ? words[proposed.length > MOST_PROPOSED ? 'tooMany' : 'proposed']({ count: proposed.length })
          : isState(typeIn(keys)) && words.firstStatus}
      </p>
    </Group>
  );
}
