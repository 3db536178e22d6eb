/** While the builder previews a screen of the draft, records are read as the draft has them. */
import { DRAFT_HEADER } from '../../core/protocol/constants.ts';
import { createStore } from '../ui/store.ts';

const READS_RECORDS = /^\/(records|aggregate|pivot|tiles|defaults|hidden|views)\b/;

const readsDraft = createStore(false);

export const { set: setReadsDraft, use: useReadsDraft } = readsDraft;

export const draftHeaders = (method: string, path: string): Record<string, string> =>
  readsDraft.get() && method === 'GET' && READS_RECORDS.test(path) ? { [DRAFT_HEADER]: 'true' } : {};
