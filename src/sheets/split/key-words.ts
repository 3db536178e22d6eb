/** What headers say about the things that a flat sheet repeats. */
import { isInteger, isNumeric } from '../../core/fields/field-types.ts';
import { CODE_WORDS, hasAny, MEASURE_WORDS, setOf, singular, STATUS_WORDS } from '../header-words.ts';
import { holdsWords, mayNameRecord } from '../infer/column-type.ts';
import type { DraftColumn } from '../infer/draft.ts';
import { isIdentifier, isShortFor, stemOf } from '../infer/keys.ts';

export const NAME_WORDS = setOf('name title label bezeichnung nom nombre nome naam');
const PRODUCT_CODES = setOf('sku ean upc gtin isbn asin barcode');

/** Kinds of things that have a table of their own, and the words for the details that are usual for each. */
const KINDS = {
  document: {
    nouns: setOf(
      'order invoice quote quotation receipt purchase po shipment transaction bill sale claim voucher ' +
        'auftrag auftrags bestellung bestell rechnung rechnungs angebot angebots beleg commande facture pedido factura',
    ),
    details: setOf('date datum status due paid currency freight'),
  },
  party: {
    nouns: setOf(
      'customer cust client supplier vendor company organisation organization employee member student patient donor ' +
        'contact shipper carrier manufacturer publisher author teacher salesperson rep tenant buyer seller guest ' +
        'kunde kunden lieferant lieferanten firma mitarbeiter mitglied fournisseur cliente proveedor',
    ),
    details: setOf(
      'name email mail phone telephone tel mobile fax address street city town zip postcode postal state country ' +
        'contact telefon adresse strasse plz ort stadt land',
    ),
  },
  product: {
    nouns: setOf('product item article part material book course produkt artikel produit producto'),
    details: setOf('name description price category brand bezeichnung preis einzelpreis kategorie'),
  },
  other: {
    nouns: setOf('project store shop warehouse branch school event property vehicle machine projekt filiale'),
    details: setOf('name address'),
  },
};
export type Kind = keyof typeof KINDS;

/** A town lies in one country and a month in one quarter, but nobody wants a table of them. */
const ATTRIBUTES = setOf(
  'city town state country county region province district continent address street location ort stadt land strasse ' +
    'date time weekday quarter period gender sex priority colour color unit ui uom currency type method mode ' +
    'first last firstname lastname surname vorname nachname description note comment remark',
);
/** Where an order went is part of the order, even if its customer has had only one address so far. */
const DELIVERY = /^(ship|shipping|shipped|deliver|delivery|liefer(?!ant).*)$/;
const QUANTITY = setOf('qty quantity menge anzahl');
const SUMS = setOf('total amount sum subtotal betrag summe');
const ROLE_WORDS = setOf('via by to');

/** The words for what a key stands for: "Customer name" and "Customer ID" both give `customer`. */
export function nounsOf(key: DraftColumn): string[] {
  const words = stemOf(key)
    .map((word) => word.replace(/(?<=.{4})name$/, ''))
    .filter((word) => !NAME_WORDS.has(word) && !PRODUCT_CODES.has(word) && !/^e?mail$|^e$/.test(word));
  return words.length === 0 && hasAny(key.words, PRODUCT_CODES) ? ['product'] : words;
}

export function kindNamed(noun = ''): Kind | undefined {
  return (Object.keys(KINDS) as Kind[]).find((kind) => KINDS[kind].nouns.has(noun));
}

/** A bare "Number" or "Name" stands for what the sheet is named after. */
export function kindOf(key: DraftColumn): Kind | undefined {
  const nouns = nounsOf(key);
  return kindNamed((nouns.length === 0 && key.id === 0 ? key.parent.subject.words : nouns).at(-1));
}

export function isCode(key: DraftColumn): boolean {
  return isIdentifier(key) || hasAny(key.words, PRODUCT_CODES);
}

export function isAttribute(key: DraftColumn): boolean {
  const nouns = nounsOf(key);
  const last = nouns.slice(-1);
  return (
    [ATTRIBUTES, STATUS_WORDS, MEASURE_WORDS].some((words) => hasAny(last, words)) ||
    hasAny(nouns, CODE_WORDS)
  );
}

const isOfDelivery = ({ words }: DraftColumn): boolean =>
  DELIVERY.test(words[0] ?? '') && !words.includes('via');

export function mayBeKey(key: DraftColumn): boolean {
  const { profile, holds } = key.column;
  if (holds || profile.multiline || profile.longest > 200 || (isAttribute(key) && !isCode(key))) return false;
  if (!/\p{L}|#/u.test(key.column.header)) return false;
  // Numbers among a few words are amounts, and "Category & type" only joins two other columns.
  const isAmount = profile.number.point.most && !profile.number.bare;
  if (!isCode(key) && (isAmount || hasAny(key.words, MEASURE_WORDS) || key.column.header.includes('&')))
    return false;
  if (!isInteger(key) && profile.number.point.most && !isCode(key) && !kindOf(key)) return false;
  if (!isInteger(key))
    return (mayNameRecord(key) || holdsWords(key.type)) && (isCode(key) || !isOfDelivery(key));
  return profile.number.bare && (isCode(key) || kindOf(key) !== undefined || hasAny(key.words, ROLE_WORDS));
}

/** Of columns that tell the same things apart, the best key comes first. */
export function keyPreference(key: DraftColumn): number {
  const isNamed = holdsWords(key.type) && nounsOf(key).length > 0;
  return (
    (isCode(key) || isInteger(key) ? 4 : 0) +
    (kindOf(key) ? 2 : 0) +
    (isNamed ? 1 : 0) -
    (isAttribute(key) ? 4 : 0)
  );
}

/** Whether a column's header names the key's thing, is a `usual` detail of it, or forbids moving there. */
export type Affinity = 'named' | 'usual' | 'none' | 'barred';

export function affinityOf(key: DraftColumn, column: DraftColumn): Affinity {
  const kind = kindOf(key);
  const words = column.words.map(singular);
  if (isNumeric(column) && hasAny(words.slice(-1), QUANTITY)) return 'barred';
  if (isOfDelivery(column)) return kind === 'document' ? 'usual' : 'barred';
  const noun = nounsOf(key).findLast((word) => !ROLE_WORDS.has(word));
  if (noun && words.some((word) => word === noun || isShortFor(noun, word))) return 'named';
  if (kind !== 'document' && isNumeric(column) && hasAny(words, SUMS)) return 'barred';
  if (kind === 'document' && words.some((word) => kindNamed(word) === 'party')) return 'usual';
  const namesOther = words.some((word) => word !== 'contact' && kindNamed(word));
  if (kind && !namesOther && hasAny(words, KINDS[kind].details)) return 'usual';
  return isCode(key) && column.id === key.id + 1 && hasAny(words.slice(-1), NAME_WORDS) ? 'usual' : 'none';
}
