import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import { CONVERSATION_FIELDS, replyInput } from '../../../core/definition/load-conversations.ts';
import { fieldOf, type Entity, type Field } from '../../../core/definition/model.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { isMultiline } from '../../../core/fields/field-types.ts';
import { NamesKey, optionsOf, SelectKey } from '../controls/key-inputs.tsx';
import classes from '../controls/layout.module.css';
import { b } from '../messages.ts';
import { mapIn } from '../workflows/keys.ts';
import type { OptionProps } from './field-keys.ts';

interface ConversationOptionsProps extends Pick<OptionProps, 'keys' | 'onChange'> {
  entity: Entity;
  target: Entity;
}

/** Whether the records that link to another read as a conversation on its page, and from which fields. */
export function ConversationOptions({ keys, onChange, entity, target }: ConversationOptionsProps): ReactNode {
  const words = b.fields.conversation;
  const fieldsFor = (key: keyof typeof CONVERSATION_FIELDS): Field[] =>
    [...entity.fields.values()].filter(CONVERSATION_FIELDS[key].fits);
  const texts = fieldsFor('text');
  if (texts.length === 0) return null;
  const own = mapIn(keys.conversation);
  const control = {
    keys: own,
    onChange: (changed: YamlMap) => onChange({ conversation: { ...own, ...changed } }),
  };
  const actions = [...target.actions.values()].filter(replyInput);
  return (
    <div data-key="conversation" className={classes.group}>
      <Checkbox
        label={words.label({ table: entity.plural, target: target.label })}
        description={words.hint}
        checked={keys.conversation !== undefined}
        onChange={({ target: { checked } }) =>
          onChange({
            conversation: checked ? { text: (texts.find(isMultiline) ?? texts[0]!).name } : undefined,
          })
        }
      />
      {keys.conversation !== undefined && (
        <>
          <SelectKey {...control} required name="text" label={words.text} options={optionsOf(texts)} />
          <SelectKey
            {...control}
            name="author"
            label={words.author}
            placeholder={fieldOf(entity, 'created_by').label}
            options={optionsOf(fieldsFor('author'))}
          />
          <SelectKey
            {...control}
            name="at"
            label={words.at}
            placeholder={fieldOf(entity, 'created_at').label}
            options={optionsOf(fieldsFor('at'))}
          />
          {actions.length > 0 && (
            <NamesKey
              {...control}
              name="reply"
              label={words.reply}
              description={words.replyHint}
              placeholder={words.creates}
              options={optionsOf(actions)}
            />
          )}
        </>
      )}
    </div>
  );
}
