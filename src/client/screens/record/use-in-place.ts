import { useEffect, useEffectEvent, useState } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import { useDefaults, type OpenRecord } from '../../api/queries.ts';
import type { Defaults } from '../../api/records.ts';
import { useApp } from '../../model/app.ts';
import { own } from '../../model/values.ts';
import { useAfterInput } from '../../ui/unfinished-input.ts';
import { withoutEntry } from '../form/draft.ts';
import { addableLines, planToEdit } from '../form/form-plan.ts';
import { useRecordForm, type RecordForm } from '../form/use-record-form.ts';

/**
 * Editing on the record's own page. A field is saved as it is left, and one that is refused stays open, so that it
 * can be saved together with another. Lines are saved with a button, since they are often right only as a whole.
 */
export interface InPlace {
  form: RecordForm;
  /** Whether a field or a list shows its controls. */
  isOpen: (name: string) => boolean;
  /** The field that was opened last, until it is left. */
  typingIn: string | null;
  openField: (name: string) => void;
  /** Absent until it is known what a new line starts with. */
  openList?: (name: string) => void;
  leave: (field: string) => void;
  /** A choice was made in a field. */
  picked: () => void;
  commit: () => void;
  revert: (field: string) => void;
  discard: () => void;
  /** Whether there are changes that will not be saved by themselves. */
  waits: boolean;
}

export function useInPlace(entity: EntityView, open: OpenRecord): InPlace {
  const defaults = useDefaults(addableLines(entity, open)).data;
  const [typingIn, setTypingIn] = useState<string | null>(null);
  const [openLists, setOpenLists] = useState<string[]>([]);
  // A save is asked for along with the last change, and can only be made once the draft holds that.
  const [asked, setAsked] = useState(false);
  const plan = planToEdit(useApp(), entity, defaults ?? new Map<string, Defaults>(), open);
  const form = useRecordForm(plan, (_, isFinished) => isFinished && setOpenLists([]), { inPlace: true });

  const save = useEffectEvent(() => {
    setAsked(false);
    if (form.dirty) form.save();
    else setOpenLists([]);
  });
  useEffect(() => {
    if (asked && !form.saving) queueMicrotask(save);
  }, [asked, form.saving]);

  const isOpen = (name: string): boolean =>
    name === typingIn ||
    openLists.includes(name) ||
    own(form.submission.body, name) !== undefined ||
    form.marks.has(name);
  const hasOpenLines = plan.lists.some(({ list }) => isOpen(list.name));

  const commitAfterInput = useAfterInput(() => {
    setTypingIn(null);
    setAsked(true);
  });
  const commit = (): void => void commitAfterInput();

  return {
    form,
    isOpen,
    typingIn,
    openField: setTypingIn,
    openList: defaults && ((name) => setOpenLists((held) => [...held, name])),
    leave(field) {
      if (field !== typingIn) return;
      setTypingIn(null);
      if (!hasOpenLines && own(form.submission.body, field) !== undefined) setAsked(true);
    },
    picked: () => !hasOpenLines && commit(),
    commit,
    revert(field) {
      setTypingIn(null);
      form.update((draft) => withoutEntry(draft, field));
    },
    discard() {
      setTypingIn(null);
      setOpenLists([]);
      form.forget();
    },
    waits:
      hasOpenLines ||
      Boolean(form.draft.orphans?.length) ||
      (form.dirty && (form.failedSaves > 0 || (typingIn === null && !asked && !form.saving))),
  };
}
