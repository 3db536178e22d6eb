import { ActionIcon, Button, UnstyledButton } from '@mantine/core';
import { Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  declaredFields,
  RECORD_PARTS,
  type Action,
  type App,
  type Entity,
  type Field,
  type Plain,
} from '../../../core/definition/model.ts';
import { ADMIN, PUBLIC } from '../../../core/definition/names.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import type { NewName } from '../../../core/editing/renames.ts';
import { isState } from '../../../core/fields/field-types.ts';
import { t, typeNames } from '../../messages/catalogue.ts';
import { Section } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import classes from '../../builder/builder.module.css';
import type { EditForm } from './form-model.ts';
import * as forms from './forms.ts';

const words = t.definition.outline;

interface PartProps {
  app: App;
  entity: Entity;
  open: (form: EditForm) => void;
}

/** What the file itself says at a path, for what the loaded app no longer has as text. */
type PlainMap = { [key: string]: Plain };
const isMap = (value: Plain | undefined): value is PlainMap =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const written = (app: App, ...path: string[]): Plain | undefined =>
  path.reduce<Plain | undefined>((value, key) => (isMap(value) ? value[key] : undefined), app.document);
const writtenList = (app: App, ...path: string[]): PlainMap[] => [written(app, ...path)].flat().filter(isMap);

function shown(value: Plain | undefined): string {
  if (Array.isArray(value)) return value.map(shown).join(', ');
  if (!isMap(value)) return String(value ?? '').trim();
  return Object.entries(value)
    .map(([key, item]) => `${key}: ${shown(item)}`)
    .join(' · ');
}

function Part({
  label,
  form,
  open,
  rows,
}: Pick<PartProps, 'open'> & { label: string; form: EditForm; rows: ReactNode[] }): ReactNode {
  const add = (
    <Button variant="default" leftSection={<Plus size={14} />} onClick={() => open(form)}>
      {form.title}
    </Button>
  );
  return (
    <Section label={label} count={String(rows.length)} actions={add}>
      {rows.length > 0 && <ul className={classes.card}>{rows}</ul>}
    </Section>
  );
}

interface RowProps {
  thing: { label: string; name?: string };
  onEdit?: () => void;
  /** For a button that does something other than renaming. */
  buttonLabel?: string;
  children: ReactNode;
}

function Row({ thing: { label, name }, onEdit, buttonLabel, children }: RowProps): ReactNode {
  return (
    <li className={classes.row}>
      <div>
        <b>{label}</b> <code>{name}</code>
      </div>
      <div>{children}</div>
      {onEdit && (
        <ActionIcon
          size="1.75rem"
          aria-label={buttonLabel ?? t.definition.forms.rename({ label })}
          onClick={onEdit}
        >
          <Pencil size={14} />
        </ActionIcon>
      )}
    </li>
  );
}

const renaming =
  (open: PartProps['open'], thing: { name: string; label: string }, edit: (name: NewName) => Edit) =>
  (): void =>
    open(forms.rename(thing, edit));

function Values({ field, open }: { field: Field; open: PartProps['open'] }): ReactNode {
  return (
    <div className={classes.values}>
      {field.values!.map(({ value, label, color }) => (
        <UnstyledButton
          key={value}
          aria-label={t.definition.forms.rename({ label })}
          title={t.definition.forms.rename({ label: value })}
          onClick={() => open(forms.renameValue(field, value, label))}
        >
          <Tag color={color} dot={isState(field)}>
            {label}
          </Tag>
        </UnstyledButton>
      ))}
      <ActionIcon
        size="1.5rem"
        aria-label={t.definition.forms.addValue({ field: field.label })}
        onClick={() => open(forms.addValue(field))}
      >
        <Plus size={14} />
      </ActionIcon>
    </div>
  );
}

export function Fields({ app, entity, open }: PartProps): ReactNode {
  const rows = declaredFields(entity).map((field) => {
    const isWritten = written(app, 'entities', entity.name, 'fields', field.name) !== undefined;
    const facts = [
      typeNames[field.type] + (field.target ? ` → ${field.target.label}` : ''),
      field.formula && words.formula,
      field.required && t.definition.ask.required,
      !isWritten && words.builtIn,
    ];
    const rename = renaming(open, field, (name) => ({ kind: 'rename_field', entity: entity.name, ...name }));
    return (
      <Row key={field.name} thing={field} onEdit={isWritten ? rename : undefined}>
        {facts.filter(Boolean).join(' · ')}
        {field.values && isWritten && <Values field={field} open={open} />}
      </Row>
    );
  });
  return <Part label={words.fields} form={forms.addField(app, entity)} open={open} rows={rows} />;
}

function courseOf({ state, from, to, on, every }: Action): string {
  const labelOf = (value: string): string =>
    state?.values?.find((choice) => choice.value === value)?.label ?? value;
  const move = (from ?? to) && `${from?.map(labelOf).join(', ') ?? ''} ${to ? `→ ${labelOf(to)}` : ''}`;
  return [on && words.trigger, every && words.timer, move].filter(Boolean).join(' · ');
}

export function Actions({ entity, open }: PartProps): ReactNode {
  const rows = [...entity.actions.values()].map((action) => (
    <Row
      key={action.name}
      thing={action}
      onEdit={renaming(open, action, (name) => ({ kind: 'rename_action', entity: entity.name, ...name }))}
    >
      {courseOf(action)}
    </Row>
  ));
  return <Part label={words.actions} form={forms.addAction(entity)} open={open} rows={rows} />;
}

export function Rules({ app, entity, open }: PartProps): ReactNode {
  const rows = writtenList(app, 'rules', entity.name).map((rule, index) => {
    const [kind, label] = Object.entries(t.definition.ruleKinds).find(([key]) => key in rule)!;
    const { [kind]: test, ...rest } = rule;
    return (
      <Row key={index} thing={{ label }}>
        <p>{shown(test)}</p>
        <code>{shown(rest)}</code>
      </Row>
    );
  });
  return <Part label={words.rules} form={forms.addRule(entity)} open={open} rows={rows} />;
}

export function Grants({ app, entity, open }: PartProps): ReactNode {
  const permissions: Record<string, string | undefined> = t.definition.permissions;
  const labelOf = (name: string): string => entity.actions.get(name)?.label ?? permissions[name] ?? name;
  const rows = [...app.roles.values()].flatMap(({ name, label }) =>
    writtenList(app, 'roles', name, 'grants').flatMap(({ entity: about, can, ...rest }, index) =>
      about === entity.name ? (
        <Row key={`${name} ${index}`} thing={{ label }}>
          <p>{[can].flat().map(shown).map(labelOf).join(', ')}</p>
          <code>{shown(rest)}</code>
        </Row>
      ) : (
        []
      ),
    ),
  );
  return <Part label={words.grants} form={forms.addGrant(app, entity)} open={open} rows={rows} />;
}

export function Audiences({ app, entity, open }: PartProps): ReactNode {
  return (
    <Section label={words.audiences}>
      <ul className={classes.card}>
        {RECORD_PARTS.map((part) => {
          const { roles, where } = entity.audiences[part] ?? {};
          const form = forms.setAudience(app, entity, part);
          return (
            <Row
              key={part}
              thing={{ label: words.parts[part] }}
              onEdit={() => open(form)}
              buttonLabel={form.title}
            >
              <p>{t.definition.audiences[forms.audienceKind(entity, part)]}</p>
              {roles?.map((role) => app.roles.get(role)!.label).join(', ')}
              {where && <code>{shown(written(app, 'entities', entity.name, part))}</code>}
            </Row>
          );
        })}
      </ul>
    </Section>
  );
}

export function Screens({ app, entity, open }: PartProps): ReactNode {
  const rows = app.screens
    .filter((screen) => screen.type === 'dashboard' || screen.entity === entity)
    .map((screen) => (
      <Row
        key={screen.name}
        thing={screen}
        onEdit={renaming(open, screen, (name) => ({ kind: 'rename_screen', ...name }))}
      >
        {t.definition.screenTypes[screen.type]} · {screen.path}
      </Row>
    ));
  return <Part label={words.screens} form={forms.addScreen(app, entity)} open={open} rows={rows} />;
}

export function Roles({ app, open }: PartProps): ReactNode {
  const rows = [...app.roles.values()].map((role) => {
    const isBuiltIn = role.name === ADMIN || role.name === PUBLIC;
    const included = [...role.holds]
      .filter((name) => name !== role.name)
      .map((name) => app.roles.get(name)!.label);
    const rename = renaming(open, role, (name) => ({ kind: 'rename_role', ...name }));
    return (
      <Row key={role.name} thing={role} onEdit={isBuiltIn ? undefined : rename}>
        {isBuiltIn ? words.builtIn : included.length > 0 && words.includes({ roles: included.join(', ') })}
      </Row>
    );
  });
  return <Part label={words.roles} form={forms.addRole(app)} open={open} rows={rows} />;
}
