import { Select } from '@mantine/core';
import type { ReactNode } from 'react';
import { checkerScope, type ExpressionScope } from '../../../core/conditions/scope.ts';
import { keysAt, textIn } from '../../../core/editing/document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import layout from '../controls/layout.module.css';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { fitsScope, MessageEditor, useShownMessage } from './message-editor.tsx';

export interface RefusalEditorProps {
  keys: YamlMap;
  onChange: (changed: YamlMap) => void;
  scope: ExpressionScope;
  label?: string;
  description?: string;
  placeholder?: string;
}

/** What a person is told when they are refused: a `message` of its own, or a shared `error`. */
export function RefusalEditor({
  keys,
  onChange,
  label = b.conditions.message.label,
  ...rest
}: RefusalEditorProps): ReactNode {
  const draft = useDefinition();
  const show = useShownMessage(rest.scope);
  const error = textIn(keys.error);
  const messageOf = (name: string): string => textIn(keysAt(draft.app, ['errors', name]).message);
  const shared = Object.keys(keysAt(draft.app, ['errors']))
    .filter((name) => name === error || fitsScope(messageOf(name), checkerScope(draft, rest.scope)))
    .map((name) => ({ value: name, label: show(messageOf(name)) }));
  const words = b.conditions.message;
  return (
    <div data-key="message error" className={layout.group}>
      {!error && (
        <MessageEditor
          {...rest}
          name="message"
          label={label}
          value={typeof keys.message === 'string' ? keys.message : ''}
          onChange={(text) => onChange({ message: text.trim() || undefined })}
        />
      )}
      {shared.length > 0 && (
        <Select
          label={error ? label : undefined}
          aria-label={error ? undefined : words.shared}
          description={error ? words.sharedHint : undefined}
          placeholder={words.shared}
          data={error ? [{ value: '-', label: words.own }, ...shared] : shared}
          value={error || null}
          allowDeselect={false}
          onChange={(name) =>
            onChange(
              name === '-'
                ? { error: undefined, message: messageOf(error) }
                : { error: name!, message: undefined },
            )
          }
        />
      )}
    </div>
  );
}
