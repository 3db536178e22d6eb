import { Button, TextInput } from '@mantine/core';
import { use, useEffect, useEffectEvent, useState, type KeyboardEvent, type ReactNode } from 'react';
import { labelToWrite, newNameIn } from '../../../core/editing/new-name.ts';
import { asText } from '../../../core/editing/write-yaml.ts';
import type { FieldSpec } from '../../../core/fields/field-spec.ts';
import { hasChoices, isEmpty, isFile, isNumeric, valueKindOf } from '../../../core/fields/field-types.ts';
import type { NewConstantProps } from '../../conditions/context.ts';
import type { Entry } from '../../fields/field-ui.ts';
import { Control } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { useAfterInput } from '../../ui/unfinished-input.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { AddConstantContext } from './add-constant.ts';
import classes from './new-constant.module.css';

export const suitsConstant = (field: FieldSpec): boolean =>
  !field.multiple &&
  !hasChoices(field) &&
  !isFile(field) &&
  ['number', 'text', 'date'].includes(valueKindOf(field));

/** Makes a fixed value in the place that is to use it. */
export function NewConstant({ field, value, onDone }: NewConstantProps): ReactNode {
  const { app } = useDefinition();
  const addConstant = use(AddConstantContext)!;
  const words = b.rules.constants;
  const [label, setLabel] = useState('');
  const [entry, setEntry] = useState<Entry>({ value });
  const [isTried, setTried] = useState(false);
  const [made, setMade] = useState<string>();
  useSaveBlocker(words.unfinished);
  // It can be picked only once the definition has it.
  const isKnown = made !== undefined && app.constants.has(made);
  const pick = useEffectEvent(() => onDone(made!));
  useEffect(() => void (isKnown && pick()), [isKnown]);

  const nameFault = label.trim() === '' ? words.needsName : undefined;
  const valueFault = entry.fault ?? (isEmpty(entry.value) ? words.needsValue : undefined);
  const make = useAfterInput(() => {
    setTried(true);
    if (nameFault ?? valueFault ?? made) return;
    const [name, text] = [newNameIn(app, 'constants', label), String(entry.value)];
    addConstant(name, { value: isNumeric(field) ? text : asText(text), label: labelToWrite(label, name) });
    setMade(name);
  });

  function takeKey(event: KeyboardEvent): void {
    if (event.defaultPrevented) return;
    const isEnter = event.key === 'Enter' && event.target instanceof HTMLInputElement;
    if (!isEnter && event.key !== 'Escape') return;
    event.preventDefault();
    if (isEnter) void make();
    else onDone(null);
  }

  return (
    <div role="group" aria-label={words.onTheSpot} className={classes.form} onKeyDown={takeKey}>
      <TextInput
        autoFocus
        label={words.name}
        placeholder={words.nameExample}
        error={isTried && nameFault}
        value={label}
        onChange={({ target }) => setLabel(target.value)}
      />
      <Control
        field={field}
        entry={entry}
        frame={{ label: words.value, error: isTried ? valueFault : undefined }}
        onChange={setEntry}
      />
      <div className={classes.buttons}>
        <Button variant="default" onClick={() => void make()}>
          {words.use}
        </Button>
        <Button variant="subtle" onClick={() => onDone(null)}>
          {t.common.cancel}
        </Button>
      </div>
    </div>
  );
}
