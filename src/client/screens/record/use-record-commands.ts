import { useMutation } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { useLocation } from 'wouter';
import type { ActionView, EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { hasCode, SavedEarlier } from '../../api/http.ts';
import { forgetUnanswered } from '../../api/idempotency.ts';
import { refreshRecords } from '../../api/query-client.ts';
import { recordsApi, type RecordBody } from '../../api/records.ts';
import { sortRefusal } from '../../api/refusal.ts';
import { restoreRecord } from '../../api/trash.ts';
import { t } from '../../messages/catalogue.ts';
import { forgetInput, inputDraftName } from '../../model/action-input.ts';
import { named, useApp } from '../../model/app.ts';
import { nameOf } from '../../model/descriptions.ts';
import { tableFor } from '../../model/navigation.ts';
import { isReadable, versionOf } from '../../model/values.ts';
import { keep, useKept } from '../../ui/tab-storage.ts';
import { toast, toastFailure } from '../../ui/toasts.tsx';

export interface RecordCommands {
  subject: { entity: string; record: string };
  /** What the record is called. */
  title: string;
  /** Runs an action, after asking for its input if it takes any. `seen` is the record, if it was just saved. */
  start: (action: ActionView, seen?: RecordJson) => void;
  /** The action whose input is being asked for. */
  asking: ActionView | null;
  answer: (action: ActionView, input: RecordBody) => void;
  stopAsking: () => void;
  running: string | null;
  actionError: Error | null;
  remove: () => void;
  /** Why the last command was refused, unless a dialog says so. */
  refusals: string[];
}

interface ActionRequest {
  action: ActionView;
  body: RecordBody;
  version?: number;
}

/** The action whose dialog is open. The record goes on changing behind it, so `version` is the one that was read. */
interface OpenAction {
  draft: string;
  version?: number;
}

/** The dialog is open again after a reload, but not on a later visit to the page. */
function useAsked(record: string): [OpenAction | null, (asked: OpenAction | null) => void] {
  const key = `asked:${record}`;
  useEffect(() => () => keep(key, null), [key]);
  return [useKept<OpenAction>(key), (asked) => keep(key, asked)];
}

function doneMessage(entity: EntityView, action: ActionView, title: string): string {
  const state = named(entity.fields, action.state)?.values?.find(({ value }) => value === action.to);
  return state
    ? t.record.nowInState({ title, state: state.label })
    : t.record.actionDone({ action: action.label, title });
}

export function useRecordCommands(
  entity: EntityView,
  record: RecordJson,
  { staysOnPage = false } = {},
): RecordCommands {
  const app = useApp();
  const [, navigate] = useLocation();
  const subject = { entity: entity.name, record: record.id };
  const draftName = ({ name }: ActionView): string => inputDraftName(app, { ...subject, action: name });
  const [asked, setAsked] = useAsked(record.id);
  const asking = entity.actions.find((action) => draftName(action) === asked?.draft) ?? null;
  const [tried] = useState(new Set<string>());
  // Once the page is left, running an action again is a new write, and not a retry of an unanswered one.
  useEffect(() => () => tried.forEach(forgetUnanswered), [tried]);
  const title = nameOf(app, entity, record);
  // With the version, nobody approves or deletes a record that has changed since they read it.
  const target = { entity: entity.name, id: record.id, version: versionOf(record) };

  function leave(): void {
    if (!staysOnPage) navigate(tableFor(app, entity).href, { replace: true });
  }

  async function send({ action, body, version }: ActionRequest): Promise<RecordJson> {
    const draft = { name: draftName(action), note: body };
    tried.add(draft.name);
    try {
      return await recordsApi.run(action.name, { ...target, body, version, draft });
    } catch (error) {
      // The unanswered attempt succeeded with the same input. Only the version differs, since the page has
      // shown its result meanwhile.
      if (error instanceof SavedEarlier && JSON.stringify(error.note) === JSON.stringify(body))
        return error.reply as RecordJson;
      throw error;
    }
  }

  const run = useMutation({
    mutationFn: send,
    onError: (error) => hasCode(error, 'STALE_VERSION') && asked && setAsked({ draft: asked.draft }),
    onSuccess(result, { action }) {
      forgetInput(app, { ...subject, action: action.name });
      setAsked(null);
      toast(doneMessage(entity, action, title));
      if (!isReadable(result)) leave();
    },
    onSettled: refreshRecords,
  });

  async function restore(): Promise<void> {
    await restoreRecord(entity.name, record.id);
    toast(t.record.restored({ title }));
  }

  const remove = useMutation({
    mutationFn: () => recordsApi.remove(target.entity, target.id, target.version),
    onSuccess() {
      leave();
      toast(t.record.deleted({ title }), {
        label: t.record.undo,
        run: () => void restore().catch(toastFailure),
      });
    },
    onSettled: refreshRecords,
  });

  function forgetRefusals(): void {
    run.reset();
    remove.reset();
  }

  return {
    subject,
    title,
    start(action, seen = record) {
      forgetRefusals();
      if (action.input.length > 0) setAsked({ draft: draftName(action), version: versionOf(seen) });
      else run.mutate({ action, body: {}, version: versionOf(seen) });
    },
    asking,
    answer: (action, body) => run.mutate({ action, body, version: asked?.version ?? target.version }),
    stopAsking() {
      forgetRefusals();
      setAsked(null);
    },
    running: run.isPending ? run.variables.action.name : null,
    actionError: run.error,
    remove() {
      forgetRefusals();
      remove.mutate();
    },
    refusals: asking ? [] : sortRefusal(run.error ?? remove.error).others,
  };
}
