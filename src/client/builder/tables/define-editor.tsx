import { Select, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { checkerScope, type ExpressionScope } from '../../../core/conditions/scope.ts';
import { sentenceCase } from '../../../core/definition/names.ts';
import { entityIn, type Draft } from '../../../core/editing/draft.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { newMemberName, newName } from '../../../core/editing/new-name.ts';
import { refuse } from '../../../core/editing/splices.ts';
import { textIn, valueAt } from '../../../core/editing/document.ts';
import { checkExpression } from '../../../core/expression/check.ts';
import { fieldFor } from '../../../core/expression/types.ts';
import type { FieldSpec } from '../../../core/fields/field-spec.ts';
import { isBoolean } from '../../../core/fields/field-types.ts';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { ValueEditor } from '../conditions/value-editor.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import type { EditorProps } from '../editors.tsx';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';

const specOf = (type: FieldSpec['type']): FieldSpec => ({ name: 'value', label: '', type, required: true });

function typeOfDefine(draft: Draft, scope: ExpressionScope, text: string): FieldSpec {
  const { type } = checkExpression(text, checkerScope(draft, scope));
  return fieldFor(type);
}

/** A named condition or value of a table. The path of the whole section adds one. */
export function DefineEditor({ path }: EditorProps): ReactNode {
  const draft = useDefinition();
  const words = b.tables.defines;
  const entity = entityIn(draft.app, String(path[1]));
  const section = path.slice(0, 3);
  const old = path[3] as string | undefined;
  const scope: ExpressionScope = { entity, names: ['me', 'old'], calendars: true };
  const written = old ? textIn(valueAt(draft.app, path)) : '';
  const [{ label, text, field }, change] = useFormState(() => ({
    label: sentenceCase(old ?? ''),
    text: written,
    field: written ? typeOfDefine(draft, scope, written) : specOf('boolean'),
  }));

  function edits(): Edit[] {
    if (!label.trim()) refuse(words.needsName);
    if (!text) refuse(words.needsMeaning);
    const name = newMemberName(entity, label);
    if (!old) return [{ kind: 'set', path: [...section, name], value: text }];
    const isRenamed = label !== sentenceCase(old) && newName(label, 'field', () => false) !== old;
    return [
      ...(text === written ? [] : [{ kind: 'set', path, value: text } as const]),
      { kind: 'remove_broken_uses', path },
      ...(isRenamed ? [{ kind: 'rename_define', entity: entity.name, from: old, to: name } as const] : []),
    ];
  }

  const meaning = {
    name: 'define',
    label: words.meaning,
    scope,
    value: text,
    onChange: (changed: string) => change({ text: changed }),
  };
  return (
    <EditPanel
      title={old ? sentenceCase(old) : words.add}
      hint={words.hint}
      edits={edits}
      removes={old ? path : undefined}
    >
      <TextInput
        data-autofocus
        label={b.tables.name}
        value={label}
        onChange={({ target }) => change({ label: target.value })}
      />
      {!old && (
        <Select
          label={b.fields.type}
          allowDeselect={false}
          data={Object.entries(words.types).map(([value, name]) => ({ value, label: name }))}
          value={field.type}
          onChange={(type) => change({ field: specOf(type as FieldSpec['type']), text: '' })}
        />
      )}
      {isBoolean(field) ? (
        <ConditionEditor {...meaning} />
      ) : (
        <ValueEditor key={field.type} {...meaning} field={field} />
      )}
    </EditPanel>
  );
}
