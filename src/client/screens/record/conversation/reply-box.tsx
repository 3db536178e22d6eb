import { Group, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { ConversationView, EntityView } from '../../../../core/protocol/app-view.ts';
import type { RecordPermissions } from '../../../../core/protocol/records.ts';
import { SavedEarlier } from '../../../api/http.ts';
import { forgetUnanswered } from '../../../api/idempotency.ts';
import { refreshRecords } from '../../../api/query-client.ts';
import { recordsApi } from '../../../api/records.ts';
import { sortRefusal } from '../../../api/refusal.ts';
import { t } from '../../../messages/catalogue.ts';
import { prefillInput } from '../../../model/action-input.ts';
import { named, useApp } from '../../../model/app.ts';
import { paths } from '../../../model/paths.ts';
import { BusyButton } from '../../../ui/busy-button.tsx';
import { keep, recall } from '../../../ui/tab-storage.ts';
import { MentionBox, type MentionText } from '../comments/mention-box.tsx';
import type { RecordCommands } from '../use-record-commands.ts';
import classes from './conversation.module.css';

const BLANK: MentionText = { text: '', mentions: [] };

export interface ReplyBoxProps {
  label: string;
  /** The entity of the conversation's records, and their ref to the record on show. */
  entity: EntityView;
  via: string;
  conversation: ConversationView;
  /** Those of the record on show. */
  offered: RecordPermissions['actions'];
  commands: RecordCommands;
}

/** How this person replies. `send` is null where a dialog or a form has to ask for more than the text. */
interface Way {
  label: string;
  blocked: string | null;
  send: ((text: string, draft: { name: string }) => Promise<unknown>) | null;
  ask: (text: string) => void;
}

function useWay({
  entity,
  via,
  conversation: { text: field, replies },
  offered,
  commands,
}: ReplyBoxProps): Way | null {
  const app = useApp();
  const [, navigate] = useLocation();
  const { entity: parent, record: id } = commands.subject;
  if (!replies) {
    if (![via, field].every((name) => named(entity.fields, name)?.can.create)) return null;
    const needsMore = entity.fields.some(
      ({ name, required, prefilled, can }) =>
        required && !prefilled && can.create && name !== via && name !== field,
    );
    const save: Way['send'] = (text, draft) =>
      recordsApi.save({ entity: entity.name, body: { [via]: id, [field]: text }, draft });
    return {
      label: t.form.addLine({ label: entity.label }),
      blocked: null,
      send: needsMore ? null : save,
      ask: (text) => navigate(paths.create(entity.name, { [via]: id, [field]: text })),
    };
  }
  const available = replies.filter(({ action }) => named(offered, action));
  const reply = available.find(({ action }) => named(offered, action)!.blocked === null) ?? available[0];
  const action = named(named(app.entities, parent)!.actions, reply?.action);
  if (!reply || !action) return null;
  const needsMore = action.input.some(
    (input) =>
      input.name !== reply.input && (input.columns ?? (input.required && input.default === undefined)),
  );
  // It is sent without a version, since what others have written meanwhile is no reason to refuse a reply.
  const run: Way['send'] = (text, draft) =>
    recordsApi.run(action.name, { entity: parent, id, body: { [reply.input]: text }, draft });
  return {
    label: action.label,
    blocked: named(offered, action.name)!.blocked,
    send: needsMore ? null : run,
    ask(text) {
      prefillInput(
        app,
        { ...commands.subject, action: action.name },
        named(action.input, reply.input)!,
        text,
      );
      commands.start(action);
    },
  };
}

export function ReplyBox(props: ReplyBoxProps): ReactNode {
  const app = useApp();
  const way = useWay(props);
  const key = `reply:${app.me?.id}:${props.commands.subject.record}:${props.entity.name}.${props.via}`;
  const [writing, setWriting] = useState(() => recall<MentionText>(key) ?? BLANK);
  const text = writing.text.trim();

  function write(next: MentionText): void {
    setWriting(next);
    keep(key, next.text ? next : null);
    if (!next.text) forgetUnanswered(key);
  }

  const sending = useMutation({
    mutationFn: () => way!.send!(text, { name: key }),
    onSuccess: () => write(BLANK),
    onSettled: refreshRecords,
  });

  function send(): void {
    if (!text || sending.isPending) return;
    if (way!.send) return sending.mutate();
    write(BLANK);
    way!.ask(text);
  }

  // What is typed stays on show when replying stops being possible.
  const closed = !way ? t.conversation.closed : way.blocked;
  if (closed !== null && !text)
    return (
      way && (
        <p data-screen-only className={classes.closed}>
          {closed}
        </p>
      )
    );
  const refusal =
    sending.error instanceof SavedEarlier
      ? t.conversation.sentEarlier
      : sortRefusal(sending.error).others.join(' ');
  return (
    <Stack gap="xs" data-screen-only>
      <MentionBox
        label={t.conversation.write({ list: props.label })}
        placeholder={t.conversation.placeholder}
        minRows={2}
        writing={writing}
        error={closed ?? (refusal || undefined)}
        autoFocus={false}
        readOnly={sending.isPending}
        onChange={write}
        onKeyDown={({ key: pressed, ctrlKey, metaKey }) =>
          pressed === 'Enter' && (ctrlKey || metaKey) && closed === null && send()
        }
      />
      {way && text && (
        <Group justify="flex-end">
          <BusyButton loading={sending.isPending} disabled={closed !== null} onClick={send}>
            {way.label}
          </BusyButton>
        </Group>
      )}
    </Stack>
  );
}
