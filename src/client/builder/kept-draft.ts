import type { DefinitionFile } from '../../core/protocol/definition.ts';
import { keep, recall, useKept } from '../ui/tab-storage.ts';

const KEY = 'definition-draft';

/** Changes to app.yaml that have been gathered in this tab, and are not applied yet. */
export interface KeptDraft {
  text: string;
  /** The file as it was when the draft began. */
  base: Pick<DefinitionFile, 'source' | 'digest'>;
}

export const useKeptDraft = (): KeptDraft | null => useKept<KeptDraft>(KEY);

export const keepDraft = (draft: KeptDraft | null): void => keep(KEY, draft);

export const readKeptDraft = (): KeptDraft | null => recall<KeptDraft>(KEY);
