import { useEffect } from 'react';
import type { DefinitionFile, KeptDraft } from '../../core/protocol/definition.ts';
import { keepDraft, readKeptDraft, useKeptDraft } from './kept-draft.ts';

export interface DraftText extends KeptDraft {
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

/** The one text that the panels and the YAML editor change. It follows the file until it is edited. */
export function useDraft(file: DefinitionFile): DraftText {
  const held = useKeptDraft();
  const edited = held?.text === file.source ? null : held;
  useEffect(() => void (held !== edited && keepDraft(null)), [held, edited]);

  const present = { source: file.source, digest: file.digest };
  const { text, base } = edited ?? { text: file.source, base: present };
  return {
    text,
    base,
    file,
    isEdited: edited !== null,
    isStale: base.digest !== file.digest,
    edit: (next) => keepDraft({ text: next, base }),
    rebase: (next) => keepDraft({ text: next, base: present }),
    discard: () => (keepDraft(null), () => keepDraft(readKeptDraft() ?? edited)),
  };
}
