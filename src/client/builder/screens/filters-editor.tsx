import { TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { offeredBy } from '../../../core/definition/load-filters.ts';
import type { App, Entity, Field } from '../../../core/definition/model.ts';
import { asList, namesIn, textIn } from '../../../core/editing/document.ts';
import { givenEntries, isYamlMap, type YamlMap } from '../../../core/editing/write-yaml.ts';
import { isDated } from '../../../core/fields/field-types.ts';
import { Group } from '../controls/group.tsx';
import { RemoveButton } from '../controls/list-buttons.tsx';
import { MoveButtons } from '../controls/move-buttons.tsx';
import { useRows } from '../controls/use-rows.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { fieldsAlong, labelOfPath, optionsFor, pathsOf } from './field-paths.ts';
import { Add, Pick } from './pick.tsx';
import type { ScreenFormProps } from './screen-form.ts';
import classes from './screens.module.css';
import { oneOrSeveral } from './tile-keys.ts';

interface Filter {
  label: string;
  /** Such as `claim.owner`. */
  fields: string[];
}

const tableOf = (field: string): string => field.split('.')[0]!;
const pathOf = (field: string): string => field.slice(tableOf(field).length + 1);

function endOf(app: App, field: string): Field | undefined {
  const entity = app.entities.get(tableOf(field));
  return entity && fieldsAlong(entity, pathOf(field))?.at(-1);
}

function tablesOfTiles(app: App, { tiles }: YamlMap): string[] {
  return asList(tiles)
    .filter(isYamlMap)
    .map(({ entity, screen: name }) => {
      const screen = app.screens.find((one) => one.name === name);
      return screen && 'entity' in screen ? screen.entity.name : textIn(entity);
    });
}

const fittingPaths = (entity: Entity, like: Field): string[] =>
  pathsOf(entity, (field) => offeredBy(field) === offeredBy(like));

/** The field of another table that most likely means the same: the very field through a link, or else one of its kind. */
function counterpart(entity: Entity, like: Field): string | undefined {
  const same = pathsOf(entity, (field) => field === like)[0];
  const [typed] = fittingPaths(entity, like).filter((path) => {
    const { system, readonly } = fieldsAlong(entity, path)!.at(-1)!;
    return !path.includes('.') && !system && !readonly;
  });
  if (isDated(like)) return same ?? typed ?? 'created_at';
  return same ?? (like.target && typed);
}

function faultOf(filters: Filter[]): string | null {
  const words = b.screens.filters;
  const labels = filters.map(({ label }) => label.trim());
  if (labels.includes('') || new Set(labels).size < labels.length) return words.needsName;
  const unused = filters.find(({ fields }) => fields.length === 0);
  return unused ? words.needsField(unused) : null;
}

/** What people can narrow a whole dashboard by. */
export function FiltersEditor({ form: { keys }, onChange }: ScreenFormProps): ReactNode {
  const { app } = useDefinition();
  const words = b.screens.filters;
  // The file keeps them by label, where two that are being named alike would be one.
  const [filters, setFilters] = useState<Filter[]>(() =>
    givenEntries(isYamlMap(keys.filters) ? keys.filters : {}).map(([label, fields]) => ({
      label,
      fields: namesIn(fields),
    })),
  );
  const { rows, set, add, replace, remove } = useRows(filters, (changed) => {
    setFilters(changed);
    const entries = changed.map(({ label, fields }) => [label.trim(), oneOrSeveral(fields)] as const);
    onChange({ keys: { ...keys, filters: entries.length > 0 ? Object.fromEntries(entries) : undefined } });
  });
  useSaveBlocker(faultOf(filters));
  const names = [...tablesOfTiles(app, keys), ...filters.flatMap(({ fields }) => fields.map(tableOf))];
  const tables = [...new Set(names)].flatMap((name) => app.entities.get(name) ?? []);
  const filterable = (entity: Entity): string[] => pathsOf(entity, (field) => offeredBy(field) !== null);

  function addFilter(chosen: string): void {
    const like = endOf(app, chosen)!;
    const fields = tables.flatMap((entity) => {
      const path = entity.name === tableOf(chosen) ? pathOf(chosen) : counterpart(entity, like);
      return path ? `${entity.name}.${path}` : [];
    });
    const isFirstPeriod = isDated(like) && !filters.some(({ label }) => label === words.period);
    add({ label: isFirstPeriod ? words.period : like.label, fields });
  }

  function fieldPick(entity: Entity, { label, fields }: Filter, index: number): ReactNode {
    const at = fields.findIndex((field) => tableOf(field) === entity.name);
    const others = fields.filter((_, place) => place !== at);
    const [path, like] = [pathOf(fields[at] ?? ''), endOf(app, others[0] ?? '')];
    const withPath = (chosen: string): string[] =>
      chosen ? others.toSpliced(at < 0 ? others.length : at, 0, `${entity.name}.${chosen}`) : others;
    return (
      <Pick
        key={entity.name}
        label={words.field(entity)}
        none={words.unfiltered}
        options={optionsFor(entity, [...(like ? fittingPaths(entity, like) : filterable(entity)), path])}
        value={path}
        onChange={(chosen) => replace(index, { label, fields: withPath(chosen) })}
      />
    );
  }

  return (
    <Group name="filters" label={words.title} description={words.hint}>
      {rows.map(({ id, item }, index) => (
        <div key={id} className={classes.section}>
          <div className={classes.sectionHead}>
            <TextInput
              aria-label={words.name}
              value={item.label}
              onChange={({ target }) => replace(index, { ...item, label: target.value })}
            />
            {rows.length > 1 && <MoveButtons label={item.label} items={rows} index={index} onChange={set} />}
            <RemoveButton label={item.label} onRemove={() => remove(index)} />
          </div>
          {tables.map((entity) => fieldPick(entity, item, index))}
        </div>
      ))}
      <Add
        label={words.add}
        options={tables.flatMap((entity) =>
          filterable(entity).map((path) => ({
            value: `${entity.name}.${path}`,
            label: `${entity.plural} › ${labelOfPath(entity, path)}`,
          })),
        )}
        onAdd={addFilter}
      />
    </Group>
  );
}
