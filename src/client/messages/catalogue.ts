import { enTransfer } from './en-transfer.ts';
import { en } from './en.ts';

export type Catalogue = typeof en & typeof enTransfer;

/** Every word that the product itself says. An app's own words come from its definition. */
export const t: Catalogue = { ...en, ...enTransfer };
