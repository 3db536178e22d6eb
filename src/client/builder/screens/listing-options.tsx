/** The options of a table, a board, a calendar and a timeline. */
import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { defaultFields } from '../../../core/access/columns.ts';
import { CARD_FIELDS } from '../../../core/access/screen-views.ts';
import { declaredFields } from '../../../core/definition/model.ts';
import { SCREENS } from '../../../core/definition/screen-shapes.ts';
import { namesIn, textIn } from '../../../core/editing/document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { isDated, isPicked } from '../../../core/fields/field-types.ts';
import { Notice } from '../../ui/notice.tsx';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { Group } from '../controls/group.tsx';
import { b } from '../messages.ts';
import { CalendarOptions } from './calendar-options.tsx';
import { ColorsEditor } from './colors-editor.tsx';
import { pathsOf } from './field-paths.ts';
import { NameList } from './name-list.tsx';
import { Pick } from './pick.tsx';
import { fieldOptions, hasTimes, isOverTime, isSingle, kindOf, type ScreenFormProps } from './screen-form.ts';
import { SortEditor } from './sort-editor.tsx';

const NEW_FIELD = '+';

const listOrNothing = (names: string[]): string[] | undefined => (names.length > 0 ? names : undefined);

/** The field that a board or a calendar cannot do without, which can be added here. */
function MainField({ form, onChange }: ScreenFormProps): ReactNode {
  const { entity, keys, newField } = form;
  const kind = kindOf(form);
  const words = b.screens.newField;
  const [name, fits] = kind === 'board' ? (['by', isPicked] as const) : (['from', isDated] as const);

  function choose(value: string): void {
    const isNew = value === NEW_FIELD;
    const end = entity.fields.get(textIn(keys.to));
    const endFits = end?.type === entity.fields.get(value)?.type && end?.name !== value;
    onChange({
      newField: isNew ? words.suggestion({ kind }) : null,
      keys: {
        ...keys,
        [name]: isNew ? undefined : value,
        to: endFits ? keys.to : undefined,
        hours: hasTimes(entity.fields.get(value)) ? keys.hours : undefined,
      },
    });
  }

  return (
    <>
      <Pick
        data-key={name}
        label={b.screens.listing[name]}
        options={[...fieldOptions(entity, fits), { value: NEW_FIELD, label: words.option }]}
        value={newField === null ? textIn(keys[name]) : NEW_FIELD}
        onChange={choose}
      />
      {newField !== null && (
        <>
          {!declaredFields(entity).some(isSingle(fits)) && (
            <Notice>{words.lacking({ kind, plural: entity.plural })}</Notice>
          )}
          <TextInput
            label={words.label}
            description={words.hint({ kind, plural: entity.plural })}
            value={newField}
            onChange={({ target }) => onChange({ newField: target.value })}
          />
        </>
      )}
    </>
  );
}

export function ListingOptions({ form, onChange }: ScreenFormProps): ReactNode {
  const { entity, keys } = form;
  const kind = kindOf(form);
  const words = b.screens.listing;
  const change = (changed: YamlMap): void => onChange({ keys: { ...keys, ...changed } });
  const usual = defaultFields(entity).map(({ name }) => name);
  const usualCard = usual
    .filter((name) => name !== keys.by && name !== entity.title?.name)
    .slice(0, CARD_FIELDS);
  const columns = namesIn(keys.columns ?? usual);
  const list = { entity, offered: pathsOf(entity) };
  return (
    <>
      {kind !== 'table' && <MainField form={form} onChange={onChange} />}
      {isOverTime(kind) && <CalendarOptions form={form} onChange={onChange} />}
      <ConditionEditor
        name="where"
        label={words.where}
        empty={words.all(entity)}
        scope={{ entity, names: ['me'] }}
        value={textIn(keys.where)}
        onChange={(where) => change({ where: where || undefined })}
      />
      {kind === 'table' && (
        <Group name="columns" label={words.columns}>
          <NameList
            {...list}
            names={columns}
            addLabel={words.addColumn}
            keptBecause={() => columns.length === 1 && words.needsColumn}
            onChange={(names) => change({ columns: names })}
          />
        </Group>
      )}
      {kind !== 'table' && (
        <Group name="card" label={words.card({ kind })} note={isOverTime(kind) ? words.entryHint : undefined}>
          <NameList
            {...list}
            names={namesIn(keys.card ?? (kind === 'board' ? usualCard : []))}
            addLabel={words.addToCard}
            onChange={(names) => change({ card: kind === 'board' ? names : listOrNothing(names) })}
          />
        </Group>
      )}
      <SortEditor
        entity={entity}
        sort={namesIn(keys.sort)}
        onChange={(sort) => change({ sort: listOrNothing(sort) })}
      />
      {'colors' in SCREENS[kind].keys && (
        <ColorsEditor
          entity={entity}
          shown={kind === 'table' ? columns : namesIn(keys.card ?? usualCard)}
          keys={keys}
          onChange={change}
        />
      )}
    </>
  );
}
