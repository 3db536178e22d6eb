import { Button } from '@mantine/core';
import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { declaredFields, type Entity, type Field } from '../../../core/definition/model.ts';
import { keysAt } from '../../../core/editing/document.ts';
import { fieldPath } from '../../../core/editing/draft.ts';
import { isSetByEngine } from '../../../core/fields/field-types.ts';
import { t } from '../../messages/catalogue.ts';
import { named, useApp } from '../../model/app.ts';
import { PageBody, Section } from '../../ui/page.tsx';
import { PartList, PartRow } from '../controls/part-list.tsx';
import { useDefinition } from '../definition.ts';
import { editPart } from '../editors.tsx';
import { kindOf } from '../fields/field-kinds.ts';
import { LINES } from '../fields/kinds.ts';
import { NewField } from '../fields/new-field.tsx';
import { b } from '../messages.ts';
import { useView, viewHref } from '../page/view.ts';
import { openPanel } from '../panel/panel-store.ts';
import { DefineList } from './define-list.tsx';
import { NewTable } from './new-table.tsx';
import { TableEditor } from './table-editor.tsx';
import { hrefOfTable, writtenFields } from './table-edits.ts';
import classes from './tables.module.css';

function FieldRow({ field }: { field: Field }): ReactNode {
  const { app } = useDefinition();
  const words = b.fields;
  const { entity, target, values } = field;
  const path = fieldPath(entity.name, field.name);
  const kind = kindOf({ type: field.type, ...keysAt(app, path) }, field.entity);
  const isChosen = !isSetByEngine(field);
  const detail = [
    kind.label,
    target !== app.user && target?.plural,
    values
      ?.slice(0, 6)
      .map(({ label }) => label)
      .join(', ')
      .concat(values.length > 6 ? ', …' : ''),
    isChosen && field.required && words.required,
    isChosen && field.unique && words.unique,
    field.readonly && words.readonly,
  ];
  return (
    <PartRow
      title={
        <span className={classes.field}>
          <kind.icon size={14} />
          {field.label}
        </span>
      }
      detail={detail.filter(Boolean).join(' · ')}
      onOpen={() => editPart(path)}
    />
  );
}

function OneTable({ entity }: { entity: Entity }): ReactNode {
  const { app } = useDefinition();
  const words = b.tables;
  const path = ['entities', entity.name];
  const lines = [...entity.lists.values()].filter(({ owned }) => owned);
  const isApplied = named(useApp().entities, entity.name) !== undefined;
  return (
    <>
      <Link className={classes.back} href={viewHref('tables')}>
        <ArrowLeft size={14} />
        {words.all}
      </Link>
      <Section label={entity.plural} help={entity.help ?? undefined}>
        <div className={classes.commands}>
          <Button variant="default" onClick={() => editPart(path)}>
            {words.edit}
          </Button>
          {writtenFields(app, entity).length > 1 && (
            <Button variant="default" onClick={() => openPanel(<TableEditor path={path} reorders />)}>
              {words.reorder}
            </Button>
          )}
          {isApplied && (
            <Button component={Link} href={hrefOfTable(app, entity.name)} variant="default">
              {words.open}
            </Button>
          )}
        </div>
      </Section>
      <PartList
        label={words.fields}
        addLabel={t.build.addField}
        empty={words.noFields}
        onAdd={() => openPanel(<NewField entity={entity.name} />)}
      >
        {[
          ...declaredFields(entity).map((field) => <FieldRow key={field.name} field={field} />),
          ...lines.map(({ name, label, via }) => (
            <PartRow
              key={name}
              title={
                <span className={classes.field}>
                  <LINES.icon size={14} />
                  {label}
                </span>
              }
              detail={`${LINES.label} · ${via.entity.plural}`}
              onOpen={() => navigate(viewHref('tables', via.entity.name))}
            />
          )),
        ]}
      </PartList>
      {entity.defines.size > 0 && <DefineList entity={entity} />}
    </>
  );
}

/** All tables, or the fields of the one that the address names. */
export function TablesView(): ReactNode {
  const { app } = useDefinition();
  const words = b.tables;
  const chosen = app.entities.get(useView().of ?? '');
  const tables = [...[...app.entities.values()].filter((entity) => entity !== app.user), app.user];
  const detailOf = (entity: Entity): string =>
    words.summary({
      count: declaredFields(entity).length,
      owner: entity.ownedBy?.via.target.plural ?? '',
      isPeople: entity === app.user,
    });
  return (
    <PageBody>
      {chosen ? (
        <OneTable entity={chosen} />
      ) : (
        <PartList label={words.tab} addLabel={words.add} onAdd={() => openPanel(<NewTable />)}>
          {tables.map((entity) => (
            <PartRow
              key={entity.name}
              title={entity.plural}
              detail={detailOf(entity)}
              onOpen={() => navigate(viewHref('tables', entity.name))}
            />
          ))}
        </PartList>
      )}
    </PageBody>
  );
}
