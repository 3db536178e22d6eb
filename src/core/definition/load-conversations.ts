import { isDated, isFreeText, isSetByEngine } from '../fields/field-types.ts';
import type { Cursor } from './cursor.ts';
import type { Loader } from './loader.ts';
import { fieldOf, isForPeople, isRef, type Action, type Field, type Input, type Ref } from './model.ts';
import { CONVERSATION } from './shapes.ts';

const holdsText = (field: Input): boolean => isFreeText(field) && !isSetByEngine(field) && !field.multiple;

/** What the field under each key of a conversation must be. */
export const CONVERSATION_FIELDS = {
  text: { wanted: 'a text', fits: (field: Field): boolean => holdsText(field) && !field.system },
  author: {
    wanted: 'a ref to one record, or a text',
    fits: (field: Field): boolean => (isRef(field) ? !field.multiple : holdsText(field) && !field.system),
  },
  at: { wanted: 'a date or a datetime', fits: (field: Field): boolean => isDated(field) },
};

/** The input that takes a reply's text, if the action can send one. */
export function replyInput(action: Action): Input | undefined {
  return isForPeople(action) ? [...action.input.values()].find(holdsText) : undefined;
}

function loadConversation(loader: Loader, ref: Ref, cursor: Cursor): void {
  const { entity, target } = ref;
  const keys = cursor.keys(CONVERSATION);
  if (ref.multiple || ref === entity.ownedBy?.via)
    cursor.reportKey(
      'CONFLICT',
      'Lines, and a multiple ref, cannot be a conversation.',
      'Remove "conversation".',
    );
  const fieldAt = (key: keyof typeof CONVERSATION_FIELDS): Field | undefined => {
    const [field, { wanted, fits }] = [loader.field(keys[key], entity), CONVERSATION_FIELDS[key]];
    if (!field || fits(field)) return field;
    return keys[key]?.report('TYPE_MISMATCH', `"${key}" takes ${wanted}, and "${field.name}" is not.`);
  };
  const text = fieldAt('text');
  const author = fieldAt('author') ?? fieldOf(entity, 'created_by');
  const at = fieldAt('at') ?? fieldOf(entity, 'created_at');
  const replies = (keys.reply?.items() ?? []).flatMap((item) => {
    const action = target.actions.get(
      item.oneOf(target.actions.keys(), `action of ${target.name} named`) ?? '',
    );
    const input = action && replyInput(action);
    if (action && !input)
      item.report(
        'CONFLICT',
        `"${action.name}" asks for no text, so it cannot send a reply.`,
        'Give it a longtext input.',
      );
    return action && input ? [{ action, input }] : [];
  });
  if (text) ref.conversation = { text, author, at, replies };
}

/** A conversation names actions, so it is read after the workflows. */
export function loadConversations(loader: Loader, section: Cursor | undefined): void {
  const mapsIn = (cursor: Cursor | undefined): Cursor[] =>
    cursor?.isMap ? cursor.entries().filter(({ isMap }) => isMap) : [];
  for (const entity of mapsIn(section)) {
    for (const written of mapsIn(entity.at('fields'))) {
      const cursor = written.at('conversation');
      const field = cursor && loader.app.entities.get(entity.key)?.fields.get(written.key);
      if (field && isRef(field)) loadConversation(loader, field, cursor);
    }
  }
}
