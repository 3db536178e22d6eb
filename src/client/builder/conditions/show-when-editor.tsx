import type { ReactNode } from 'react';
import type { Entity, Input } from '../../../core/definition/model.ts';
import { textIn } from '../../../core/editing/document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { b } from '../messages.ts';
import { ConditionEditor } from './condition-editor.tsx';

interface ShowWhenEditorProps {
  of: 'field' | 'input' | 'action' | 'section';
  entity: Entity;
  /** For an input: those of its action. */
  inputs?: Map<string, Input>;
  keys: YamlMap;
  onChange: (changed: YamlMap) => void;
}

export function ShowWhenEditor({ of, entity, inputs, keys, onChange }: ShowWhenEditorProps): ReactNode {
  const words = b.conditions.showWhen;
  const value = textIn(keys.show_when);
  const hints = [words.hint({ of }), ...(keys.required === true ? [words.required] : [])];
  return (
    <ConditionEditor
      name="show_when"
      label={words.label({ of })}
      description={value ? hints.join(' ') : undefined}
      empty={words.always}
      scope={{ entity, names: ['me'], input: inputs }}
      value={value}
      onChange={(text) => onChange({ show_when: text || undefined })}
    />
  );
}
