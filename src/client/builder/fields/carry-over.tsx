import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import { fieldKey } from '../../../core/definition/schema-keys.ts';
import { textIn } from '../../../core/editing/document.ts';
import { givenEntries, isYamlMap } from '../../../core/editing/write-yaml.ts';
import { isFile, isLink } from '../../../core/fields/field-types.ts';
import { ValueEditor } from '../conditions/value-editor.tsx';
import { Group } from '../controls/group.tsx';
import { RemoveButton } from '../controls/list-buttons.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { isComputed, specIn, typeIn, type OptionProps } from './field-keys.ts';
import classes from './fields.module.css';

/** `fill` and `map`, which give the existing records their values once. A plan's remedies write them too. */
export function CarryOver({ entity, label, keys, onChange, stored }: OptionProps): ReactNode {
  const { app, applied } = useDefinition();
  const words = b.fields.carryOver;
  if (isComputed(keys) || isFile(typeIn(keys))) return null;
  // One that has been applied may read fields that are gone by now, so it is shown and not judged.
  const isSpent =
    stored &&
    keys.fill !== undefined &&
    applied.past.get(fieldKey(stored))?.fill?.trim() === textIn(keys.fill);
  const entries = isYamlMap(keys.map) ? givenEntries(keys.map) : [];
  const without = (old: string): void =>
    onChange({
      map: entries.length > 1 ? Object.fromEntries(entries.filter(([other]) => other !== old)) : undefined,
    });
  return (
    <>
      {isSpent && (
        <Checkbox
          data-key="fill"
          checked
          label={words.spent}
          description={textIn(keys.fill)}
          onChange={() => onChange({ fill: undefined })}
        />
      )}
      {!isSpent && (keys.to !== undefined || !isLink(typeIn(keys))) && (
        <ValueEditor
          key={`${textIn(keys.type)} ${textIn(keys.to)}`}
          name="fill"
          label={words.fill}
          description={words.fillHint}
          field={specIn(keys, label, app.locale)}
          scope={{ entity, names: [] }}
          value={textIn(keys.fill)}
          onChange={(text) => onChange({ fill: text || undefined })}
        />
      )}
      {entries.length > 0 && (
        <Group name="map" label={words.map}>
          <ul className={classes.rows}>
            {entries.map(([old, value]) => (
              <li key={old}>
                <p>{words.entry({ old, value: textIn(value) })}</p>
                <RemoveButton label={old} onRemove={() => without(old)} />
              </li>
            ))}
          </ul>
        </Group>
      )}
    </>
  );
}
