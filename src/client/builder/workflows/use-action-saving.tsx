import type { ReactNode } from 'react';
import type { Entity } from '../../../core/definition/model.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { EditRefused } from '../../../core/editing/splices.ts';
import { RolePeople } from '../access/role-people.tsx';
import { useOffers } from '../access/use-offers.tsx';
import { b } from '../messages.ts';
import type { EditPanelProps } from '../panel/edit-panel.tsx';
import { openPanel } from '../panel/panel-store.ts';
import { usedRoles, type ActionsDraft } from './action-draft.ts';

function unlessRefused(edits: () => Edit[]): Edit[] {
  try {
    return edits();
  } catch (error) {
    if (error instanceof EditRefused) return [];
    throw error;
  }
}

interface ActionSaving {
  saving: Pick<EditPanelProps, 'edits' | 'done' | 'nextStep'>;
  offers: ReactNode;
}

/** Saving actions changes access too: it offers what the roles then need, and leads on to the people of a new role. */
export function useActionSaving(entity: Entity, draft: ActionsDraft, edits: () => Edit[]): ActionSaving {
  const made = unlessRefused(edits);
  const changed = made.flatMap((edit) =>
    edit.kind === 'set' && edit.path[0] === 'roles' ? String(edit.path[1]) : [],
  );
  const { allEdits, checkboxes } = useOffers(changed.length > 0 ? made : [], changed, entity.name, {
    onlyNew: true,
  });
  const added = usedRoles(draft);
  return {
    saving: {
      edits: changed.length > 0 ? allEdits : edits,
      ...(added.length > 0 && {
        done: b.workflows.who.giveRoles({ roles: added.map(([, label]) => label) }),
        nextStep: {
          label: b.workflows.who.choosePeople,
          run: () => openPanel(<RolePeople roles={added.map(([name]) => name)} />),
        },
      }),
    },
    offers: checkboxes,
  };
}
