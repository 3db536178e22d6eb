import { Checkbox } from '@mantine/core';
import { useDeferredValue, useMemo, type ReactNode } from 'react';
import type { App } from '../../../core/definition/model.ts';
import { PUBLIC } from '../../../core/definition/names.ts';
import { acceptOffers, offerKey, offersFor, type Offer } from '../../../core/editing/access/offers.ts';
import type { Draft } from '../../../core/editing/draft.ts';
import { makeEdit, type Edit } from '../../../core/editing/edits.ts';
import { EditRefused } from '../../../core/editing/splices.ts';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import classes from './access.module.css';
import { roleLabel, tableLabel } from './describe.ts';

function tryEdits(draft: Draft, edits: Edit[]): App | null {
  try {
    return makeEdit(draft, ...edits);
  } catch (error) {
    if (error instanceof EditRefused) return null;
    throw error;
  }
}

interface Offers {
  /** The definition as the form has it, without the offers. Null while something in the form is unfinished. */
  edited: App | null;
  isChanged: boolean;
  /** The form's edits, with those of the offers that are ticked. */
  allEdits: () => Edit[];
  checkboxes: ReactNode;
}

/** Offers what else the roles need for a table once the edits are made. With `onlyNew`, not what they lacked before. */
export function useOffers(edits: Edit[], roles: string[], table: string, { onlyNew = false } = {}): Offers {
  const draft = useDefinition();
  const [answers, answer] = useFormState<Record<string, boolean>>({});
  // Loading a large definition would hold up each key.
  const settled = useDeferredValue(JSON.stringify(edits));
  const edited = useMemo(() => tryEdits(draft, JSON.parse(settled) as Edit[]), [draft, settled]);
  const neededIn = (app: App): Offer[] =>
    offersFor(
      app,
      roles.filter((role) => app.roles.has(role)),
      app.entities.get(table)!,
    );
  const lacked = new Set(onlyNew ? neededIn(draft.app).map(offerKey) : []);
  const offersIn = (app: App): Offer[] => neededIn(app).filter((offer) => !lacked.has(offerKey(offer)));
  // Merely opening and saving changes nothing, and nothing is opened to the public unasked.
  const isAccepted = (offer: Offer, app: App): boolean =>
    answers[offerKey(offer)] ??
    (app.source !== draft.app.source && (offer.role !== PUBLIC || offer.kind === 'readOnly'));

  function allEdits(): Edit[] {
    const app = makeEdit(draft, ...edits);
    return [
      ...edits,
      ...acceptOffers(
        app,
        offersIn(app).filter((offer) => isAccepted(offer, app)),
      ),
    ];
  }

  const messages = b.access.offers;
  const offers = edited ? offersIn(edited) : [];
  const checkboxes = offers.length > 0 && (
    <div role="group" aria-label={messages.title} className={classes.stack}>
      <h3>{messages.title}</h3>
      {offers.map((offer) => {
        const { kind, role, field, reason, onlySelf } = offer;
        const named = { role: roleLabel(edited!, role), field: field.label, table: tableLabel(field.entity) };
        return (
          <Checkbox
            key={offerKey(offer)}
            label={messages[onlySelf ? 'ownName' : kind](named)}
            description={messages.why[kind]({ reason })}
            checked={isAccepted(offer, edited!)}
            onChange={({ target }) => answer({ [offerKey(offer)]: target.checked })}
          />
        );
      })}
    </div>
  );
  return { edited, isChanged: edited !== null && edited.source !== draft.app.source, allEdits, checkboxes };
}
