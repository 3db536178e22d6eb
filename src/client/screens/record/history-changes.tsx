import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { FieldChanges, FieldValue, HistoryEntry, Titles } from '../../../core/protocol/records.ts';
import { asList } from '../../fields/field-ui.ts';
import { textOf, Value } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { lineFields, named, useApp, type Field } from '../../model/app.ts';
import { filesOf, isBlank, own } from '../../model/values.ts';
import classes from './history.module.css';

export function EntryChanges({ entity, entry }: { entity: EntityView; entry: HistoryEntry }): ReactNode {
  const app = useApp();
  return (
    <ul className={classes.changes}>
      <Changes entity={entity} changes={entry.changes} titles={entry.titles} />
      {entry.lines.map((line, index) => {
        const lineEntity = named(app.entities, named(entity.lists, line.list)?.entity);
        return (
          lineEntity && (
            <li key={index}>
              <span className={classes.quiet}>{t.history.lineKinds[line.kind]}</span>{' '}
              {line.title ?? lineEntity.label}
              {line.kind !== 'delete' && (
                <ul className={classes.nested}>
                  <Changes
                    entity={lineEntity}
                    changes={line.changes}
                    titles={entry.titles}
                    skip={line.kind === 'create' ? lineEntity.title : null}
                  />
                </ul>
              )}
            </li>
          )
        );
      })}
    </ul>
  );
}

interface ChangesProps {
  entity: EntityView;
  changes: FieldChanges;
  titles: Titles;
  skip?: string | null;
}

function Changes({ entity, changes, titles, skip }: ChangesProps): ReactNode {
  return lineFields(entity).map((field) => {
    const change = own(changes, field.name);
    if (!change || field.name === skip || (isBlank(change.old) && isBlank(change.new))) return null;
    const past = { field, titles, retyped: change.retyped };
    return (
      <li key={field.name}>
        <span className={classes.quiet}>{field.label}</span>{' '}
        {!isBlank(change.old) && (
          <>
            <PastValue {...past} value={change.old as FieldValue} />{' '}
            <ArrowRight size={12} role="img" aria-label={t.history.becomes} />{' '}
          </>
        )}
        <PastValue {...past} value={change.new as FieldValue} />
      </li>
    );
  });
}

interface PastValueProps {
  field: Field;
  value: FieldValue;
  titles: Titles;
  retyped?: boolean;
}

function PastValue({ field, value, titles, retyped }: PastValueProps): ReactNode {
  const app = useApp();
  const cell = { value, titles, title: typeof value === 'string' ? own(titles, value) : null };
  if (isBlank(value)) return <i className={classes.quiet}>{t.field.empty}</i>;
  if (retyped)
    return (
      filesOf(cell)
        .map(({ name }) => name)
        .join(', ') ||
      asList(value)
        .map((item) => own(titles, item) ?? item)
        .join(', ')
    );
  return field.values ? <Value field={field} cell={cell} /> : textOf(field, cell, app);
}
