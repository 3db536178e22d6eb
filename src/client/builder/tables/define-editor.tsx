import { Select, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { checkerScope, type ExpressionScope } from '../../../core/conditions/scope.ts';
import { sentenceCase } from '../../../core/definition/names.ts';
import { entityIn } from '../../../core/editing/draft.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { newMemberName, newName } from '../../../core/editing/new-name.ts';
import { refuse } from '../../../core/editing/splices.ts';
import { textIn, valueAt } from '../../../core/editing/document.ts';
import { checkExpression } from '../../../core/expression/check.ts';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { useVocabulary } from '../conditions/use-scope.tsx';
import { Group } from '../controls/group.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import type { EditorProps } from '../editors.tsx';
import { FormulaEditor } from '../formulas/formula-editor.tsx';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';

/** A named condition or value of a table. The path of the whole section adds one. */
export function DefineEditor({ path }: EditorProps): ReactNode {
  const draft = useDefinition();
  const words = b.tables.defines;
  const entity = entityIn(draft.app, String(path[1]));
  const section = path.slice(0, 3);
  const old = path[3] as string | undefined;
  const scope: ExpressionScope = { entity, names: ['me', 'old'], calendars: true };
  const written = old ? textIn(valueAt(draft.app, path)) : '';
  const vocabulary = useVocabulary(scope);
  const [{ label, text, isCondition }, change] = useFormState(() => ({
    label: sentenceCase(old ?? ''),
    text: written,
    isCondition: !written || checkExpression(written, checkerScope(draft, scope)).type.kind === 'boolean',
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
          value={isCondition ? 'condition' : 'formula'}
          onChange={(type) => change({ isCondition: type === 'condition', text: '' })}
        />
      )}
      {isCondition ? (
        <ConditionEditor {...meaning} />
      ) : (
        <Group {...meaning}>
          <FormulaEditor {...meaning} vocabulary={vocabulary} />
        </Group>
      )}
    </EditPanel>
  );
}
