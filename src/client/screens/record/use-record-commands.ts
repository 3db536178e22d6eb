import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useLocation } from 'wouter';
import type { ActionView, EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { hasCode } from '../../api/http.ts';
import { refreshRecords } from '../../api/query-client.ts';
import { recordsApi, type RecordBody } from '../../api/records.ts';
import { sortRefusal } from '../../api/refusal.ts';
import { restoreRecord } from '../../api/trash.ts';
import { t } from '../../messages/catalogue.ts';
import { named, useApp } from '../../model/app.ts';
import { tableFor } from '../../model/places.ts';
import { isReadable, titleOf, versionOf } from '../../model/values.ts';
import { toast, toastFailure } from '../../ui/toasts.tsx';

export interface RecordCommands {
  subject: { entity: string; record: string };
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

function doneMessage(entity: EntityView, action: ActionView, title: string): string {
  const state = named(entity.fields, action.state)?.values?.find(({ value }) => value === action.to);
  return state ? t.record.nowInState(title, state.label) : t.record.actionDone(action.label, title);
}

export function useRecordCommands(
  entity: EntityView,
  record: RecordJson,
  { staysOnPage = false } = {},
): RecordCommands {
  const app = useApp();
  const [, navigate] = useLocation();
  const [asking, setAsking] = useState<ActionView | null>(null);
  // The record goes on changing behind a dialog, where nobody is reading it.
  const [askedAt, setAskedAt] = useState<number>();
  const title = titleOf(entity, record);
  // With the version, nobody approves or deletes a record that has changed since they read it.
  const target = { entity: entity.name, id: record.id, version: versionOf(record) };

  function leave(): void {
    if (!staysOnPage) navigate(tableFor(app, entity).href, { replace: true });
  }

  const run = useMutation({
    mutationFn: ({ action, ...write }: { action: ActionView; body: RecordBody; version?: number }) =>
      recordsApi.run(action.name, { ...target, ...write }),
    onError: (error) => hasCode(error, 'STALE_VERSION') && setAskedAt(undefined),
    onSuccess(result, { action }) {
      setAsking(null);
      toast(doneMessage(entity, action, title));
      if (!isReadable(result)) leave();
    },
    onSettled: refreshRecords,
  });

  async function restore(): Promise<void> {
    await restoreRecord(entity.name, record.id);
    toast(t.record.restored(title));
  }

  const remove = useMutation({
    mutationFn: () => recordsApi.remove(target.entity, target.id, target.version),
    onSuccess() {
      leave();
      toast(t.record.deleted(title), { label: t.record.undo, run: () => void restore().catch(toastFailure) });
    },
    onSettled: refreshRecords,
  });

  function forgetRefusals(): void {
    run.reset();
    remove.reset();
  }

  return {
    subject: { entity: entity.name, record: record.id },
    start(action, seen = record) {
      forgetRefusals();
      setAskedAt(versionOf(seen));
      if (action.input.length > 0) setAsking(action);
      else run.mutate({ action, body: {}, version: versionOf(seen) });
    },
    asking,
    answer: (action, body) => run.mutate({ action, body, version: askedAt ?? target.version }),
    stopAsking() {
      forgetRefusals();
      setAsking(null);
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
