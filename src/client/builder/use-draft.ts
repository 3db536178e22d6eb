import { useEffect, useState } from 'react';
import type { DefinitionFile } from '../../core/protocol/definition.ts';
import { keep, recall } from '../ui/tab-storage.ts';

const KEY = 'definition-draft';

interface Edited {
  text: string;
  /** The file as it was when the edit began. */
  base: Pick<DefinitionFile, 'source' | 'digest'>;
}

export interface DraftText extends Edited {
  file: DefinitionFile;
  isEdited: boolean;
  /** The file or the applied revision has moved on since the edit began. */
  isStale: boolean;
  edit: (text: string) => void;
  /** Takes the text as an edit of the file as it is now. */
  rebase: (text: string) => void;
  /** Gives the function that brings the draft back. */
  discard: () => () => void;
}

/** The one text that the forms and the editor change. It outlasts a reload, and follows the file until it is edited. */
export function useDraft(file: DefinitionFile): DraftText {
  const [held, setHeld] = useState(() => recall<Edited>(KEY));
  const edited = held?.text === file.source ? null : held;
  if (held !== edited) setHeld(null);
  useEffect(() => keep(KEY, edited), [edited]);

  const present = { source: file.source, digest: file.digest };
  const { text, base } = edited ?? { text: file.source, base: present };
  return {
    text,
    base,
    file,
    isEdited: edited !== null,
    isStale: base.digest !== file.digest,
    edit: (next) => setHeld({ text: next, base }),
    rebase: (next) => setHeld({ text: next, base: present }),
    discard: () => (setHeld(null), () => setHeld((newer) => newer ?? edited)),
  };
}
