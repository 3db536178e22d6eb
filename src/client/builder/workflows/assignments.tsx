import { Select } from '@mantine/core';
import type { ReactNode } from 'react';
import { specOf } from '../../../core/access/spec-of.ts';
import type { ExpressionScope } from '../../../core/conditions/scope.ts';
import type { Input } from '../../../core/definition/model.ts';
import { givenEntries, type YamlMap } from '../../../core/editing/write-yaml.ts';
import { typeOfField } from '../../../core/expression/types.ts';
import { isLinkList } from '../../../core/fields/field-types.ts';
import { ValueEditor } from '../conditions/value-editor.tsx';
import { optionsOf } from '../controls/key-inputs.tsx';
import classes from '../controls/layout.module.css';
import { RemoveButton } from '../controls/list-buttons.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { expressionIn, expressionToWrite } from './keys.ts';
import { ListAssignment } from './list-assignment.tsx';
import { typeOf } from './scopes.ts';

interface AssignmentsProps {
  /** The key of the format. */
  name: string;
  /** What can be given a value: fields, or an action's inputs. */
  fields: Input[];
  value: YamlMap;
  onChange: (values: YamlMap) => void;
  scope: ExpressionScope;
  /** Whether at least one is needed. */
  required?: boolean;
}

/** Whether a value has to be given, since it gets none by itself. */
export const needsValue = (field: Input): boolean =>
  field.required && field.default === undefined && !field.initial;

/** A value for each of some fields. */
export function Assignments({ name, fields, value, onChange, scope, required }: AssignmentsProps): ReactNode {
  const messages = b.workflows.does;
  const entries = givenEntries(value);
  const free = fields.filter((field) => !Object.hasOwn(value, field.name));
  useSaveBlocker(required && entries.length === 0 ? messages.needsField : null);
  const draft = useDefinition();
  // The editor of a value says where that has a fault of its own.
  const misfit = fields.find(
    (field) =>
      Object.hasOwn(value, field.name) &&
      typeOf(draft, scope, value[field.name]) &&
      !typeOf(draft, scope, value[field.name], typeOfField(field)),
  );
  useSaveBlocker(misfit ? messages.misfit({ field: misfit.label }) : null);
  return (
    <div data-key={name} data-list tabIndex={-1} className={classes.group}>
      {entries.map(([key, expression], at) => {
        const field = fields.find((one) => one.name === key);
        if (!field) return null;
        const editor = {
          required: true,
          name,
          label: messages.setTo({ field: field.label }),
          scope,
          field: specOf(field),
          value: expressionIn(expression),
          onChange: (text: string) => onChange({ ...value, [key]: expressionToWrite(text) }),
        };
        // A new record and an input have no list yet.
        const list = name === 'set' ? key : scope.it ? `it.${key}` : null;
        return (
          <div key={key} className={classes.row}>
            {list && isLinkList(field) ? (
              <ListAssignment {...editor} list={list} />
            ) : (
              <ValueEditor {...editor} />
            )}
            <RemoveButton
              label={field.label}
              onRemove={() => onChange(Object.fromEntries(entries.toSpliced(at, 1)))}
            />
          </div>
        );
      })}
      {free.length > 0 && (
        <Select
          aria-label={messages.addField}
          placeholder={messages.addField}
          data={optionsOf(free)}
          value={null}
          onChange={(key) => key && onChange({ ...value, [key]: '' })}
        />
      )}
    </div>
  );
}
