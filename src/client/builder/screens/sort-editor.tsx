import type { ReactNode } from 'react';
import type { Entity } from '../../../core/definition/model.ts';
import { isFile } from '../../../core/fields/field-types.ts';
import { sortPath } from '../../../core/protocol/table-view.ts';
import { t } from '../../messages/catalogue.ts';
import { Group } from '../controls/group.tsx';
import { RemoveButton } from '../controls/list-buttons.tsx';
import { MoveButtons } from '../controls/move-buttons.tsx';
import { b } from '../messages.ts';
import { labelOfPath, optionsFor, pathsOf } from './field-paths.ts';
import { Add, Pick } from './pick.tsx';
import classes from './screens.module.css';

interface SortEditorProps {
  entity: Entity;
  sort: string[];
  onChange: (sort: string[]) => void;
}

export function SortEditor({ entity, sort, onChange }: SortEditorProps): ReactNode {
  const words = b.screens.listing;
  const offered = pathsOf(entity, (field) => !field.multiple && !isFile(field));
  return (
    <Group name="sort" label={words.sort}>
      {sort.length > 0 && (
        <ul className={classes.rows}>
          {sort.map((key, index) => {
            const path = sortPath(key);
            const label = labelOfPath(entity, path);
            return (
              <li key={path} className={classes.row}>
                <span>{label}</span>
                <Pick
                  aria-label={words.direction({ label })}
                  className={classes.direction}
                  options={[
                    { value: path, label: t.sort.ascending },
                    { value: `-${path}`, label: t.sort.descending },
                  ]}
                  value={key}
                  onChange={(chosen) => onChange(sort.with(index, chosen))}
                />
                {sort.length > 1 && (
                  <MoveButtons label={label} items={sort} index={index} onChange={onChange} />
                )}
                <RemoveButton label={label} onRemove={() => onChange(sort.toSpliced(index, 1))} />
              </li>
            );
          })}
        </ul>
      )}
      <Add
        label={sort.length > 0 ? words.thenBy : words.addSort}
        options={optionsFor(
          entity,
          offered.filter((path) => !sort.map(sortPath).includes(path)),
        )}
        onAdd={(path) => onChange([...sort, path])}
      />
    </Group>
  );
}
