import { Checkbox } from '@mantine/core';
import { Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { mustBeGiven } from '../../../core/definition/load-screens.ts';
import { declaredFields } from '../../../core/definition/model.ts';
import { ADMIN, PUBLIC } from '../../../core/definition/names.ts';
import { namesIn } from '../../../core/editing/document.ts';
import { Notice } from '../../ui/notice.tsx';
import { NamesKey, optionsOf } from '../controls/key-inputs.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { labelOfPath } from './field-paths.ts';
import { obstaclesOf } from './remedies.ts';
import { addressOf } from './screen-edits.ts';
import { askedIn, isSparePerson, kindOf, type ScreenForm, type ScreenFormProps } from './screen-form.ts';
import classes from './screens.module.css';

/** A field that was to become optional, and so could be left out, is asked for again when it stays required. */
function withRequired(form: ScreenForm): Partial<ScreenForm> {
  const { keys, entity } = form;
  if (keys.fields === undefined) return { keys };
  const required = declaredFields(entity)
    .filter(mustBeGiven)
    .map(({ name }) => name);
  const missing = required.filter((name) => !namesIn(keys.fields).includes(name));
  return { keys: missing.length > 0 ? { ...keys, fields: [...namesIn(keys.fields), ...missing] } : keys };
}

function PublicChoice({ form, onChange }: ScreenFormProps): ReactNode {
  const { app } = useDefinition();
  const { entity, keys, isPublic } = form;
  const words = b.screens.form;
  const asked = askedIn(app, form);

  function choose(isOpen: boolean): void {
    // Visitors are not shown the app's people, so they could not pick one.
    const fields = isOpen ? asked.filter((name) => !isSparePerson(entity.fields.get(name))) : keys.fields;
    const changed = { ...keys, fields, roles: isOpen ? [PUBLIC] : undefined };
    onChange({ isPublic: isOpen, remedies: [], ...withRequired({ ...form, keys: changed }) });
  }

  const fields = new Intl.ListFormat(app.locale).format(asked.map((name) => labelOfPath(entity, name)));
  return (
    <>
      <Checkbox
        data-key="roles"
        label={words.isPublic}
        checked={isPublic}
        onChange={({ target }) => choose(target.checked)}
      />
      {isPublic && (
        <Notice icon={Globe}>
          <p>{words.opens({ plural: entity.plural, fields })}</p>
          <p className={classes.link}>{location.origin + addressOf(app, form)}</p>
        </Notice>
      )}
    </>
  );
}

/** Who has the screen in their menu, and what they still need in order to use it. */
export function AudienceOptions({ form, onChange }: ScreenFormProps): ReactNode {
  const { app } = useDefinition();
  const { keys, remedies: ticked } = form;
  const words = b.screens.audience;
  const roles = optionsOf([...app.roles.values()].filter(({ name }) => name !== PUBLIC)).toSorted(
    (a, z) => Number(a.value === ADMIN) - Number(z.value === ADMIN),
  );
  const guests = namesIn(keys.roles).includes(PUBLIC) ? [{ value: PUBLIC, label: words.guests }] : [];
  const tick = (id: string, isOn: boolean): void =>
    onChange(
      isOn
        ? { remedies: [...ticked, id] }
        : { remedies: ticked.filter((one) => one !== id), ...withRequired(form) },
    );
  return (
    <>
      {kindOf(form) === 'form' && form.entity !== app.user && (
        <PublicChoice form={form} onChange={onChange} />
      )}
      {!form.isPublic && (
        <NamesKey
          name="roles"
          keys={keys}
          onChange={(changed) => onChange({ keys: { ...keys, ...changed } })}
          label={words.roles}
          placeholder={words.everyone}
          description={words.hint}
          options={[...roles, ...guests]}
        />
      )}
      {obstaclesOf(app, form).map(({ message, remedies }) => (
        <Notice key={message} tone="warning">
          <p>{message}</p>
          {remedies.map(({ id, label }) => (
            <Checkbox
              key={id}
              mt="xs"
              label={label}
              checked={ticked.includes(id)}
              onChange={({ target }) => tick(id, target.checked)}
            />
          ))}
        </Notice>
      ))}
    </>
  );
}
