import { useEffect, useEffectEvent } from 'react';
import { navigate } from 'wouter/use-browser-location';
import type { AppView, EntityView } from '../../../../core/protocol/app-view.ts';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { lineageOf } from '../../../model/lineage.ts';
import { tableFor } from '../../../model/navigation.ts';
import { toast } from '../../../ui/toasts.tsx';
import type { TableState } from '../use-table.ts';
import { Edits } from './edits.ts';

const held = new Map<string, Edits>();
const reminders = new Map<Edits, () => void>();
let showing: Edits | null = null;

function editsOf(app: AppView, entity: EntityView): Edits {
  const key = `rows:${app.me?.id}:${lineageOf(app, 'entity', entity.name)}`;
  const edits = held.get(key) ?? new Edits(app, entity, key);
  held.set(key, edits);
  return edits;
}

/** Shows a reminder of unsaved rows once their table is left, even if the refusal comes later. */
function watchWhileShown(edits: Edits, goBack: () => void): () => void {
  showing = edits;
  reminders.get(edits)?.();
  return () => {
    showing = null;
    // Waits a moment, since an open editor commits its text when it unmounts.
    setTimeout(() => {
      void edits.settled.then(() => {
        if (showing !== edits && edits.stuck.length > 0)
          reminders.set(
            edits,
            toast(t.edits.kept({ count: edits.stuck.length }), { label: t.edits.goBack, run: goBack }),
          );
      });
    });
  };
}

export function useEdits({ entity, order }: TableState): Edits {
  const app = useApp();
  const edits = editsOf(app, entity);
  const goBack = useEffectEvent(() => navigate(tableFor(app, entity).href));
  useEffect(() => edits.serve(app, entity, order.columns), [edits, app, entity, order]);
  useEffect(() => watchWhileShown(edits, () => goBack()), [edits]);
  return edits;
}
