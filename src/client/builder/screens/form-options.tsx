import type { ReactNode } from 'react';
import { askableMembers, mustBeGiven } from '../../../core/definition/load-screens.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { t } from '../../messages/catalogue.ts';
import { Group } from '../controls/group.tsx';
import { TextKey } from '../controls/key-inputs.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { NameList } from './name-list.tsx';
import { optionalRemedy } from './remedies.ts';
import { askedIn, type ScreenFormProps } from './screen-form.ts';

export function FormOptions({ form, onChange }: ScreenFormProps): ReactNode {
  const { entity, keys } = form;
  const words = b.screens.form;
  const asked = askedIn(useDefinition().app, form);
  const change = (changed: YamlMap): void => onChange({ keys: { ...keys, ...changed } });

  function keptBecause(name: string): string | false {
    const field = entity.fields.get(name);
    if (field && mustBeGiven(field) && !form.remedies.includes(optionalRemedy(name)))
      return words.required(field);
    return asked.length === 1 && words.needsQuestion;
  }

  return (
    <>
      <Group name="fields" label={words.fields}>
        <NameList
          entity={entity}
          names={asked}
          offered={askableMembers(entity)}
          addLabel={words.add}
          keptBecause={keptBecause}
          onChange={(fields) => change({ fields })}
        />
      </Group>
      <TextKey
        name="thanks"
        keys={keys}
        onChange={change}
        label={words.thanks}
        placeholder={t.formScreen.thanks}
        multiline
      />
    </>
  );
}
