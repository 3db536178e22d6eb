import anyAscii from 'any-ascii';
import pluralize from 'pluralize';

/** The words of a name in lower-case ASCII, however it is spelled: `shipVia`, `SHIP_VIA` or `Ship via`. */
export function wordsOf(name: string): string[] {
  const spelled = name
    .replace(/(\p{L})['’](?=\p{L})/gu, '$1')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1 $2')
    .replaceAll('%', ' percent ')
    .replace(/#|№|\bN[°º]/giu, ' no ')
    .replace(/\p{Script=Han}/gu, ' $& ');
  return (
    anyAscii(spelled)
      .toLowerCase()
      .replace(/['`]/g, '')
      .match(/[a-z\d]+/g) ?? []
  );
}

export function singular(word: string): string {
  // The library knows Latin plurals, and would turn "sales data" into "sales datum".
  return /(data|media|us|ss|is)$|^.{1,2}$|\d/.test(word) ? word : pluralize.singular(word);
}

export function plural(word: string): string {
  return /\d$|^.$/.test(word) ? `${word}_list` : pluralize.plural(word);
}

export const setOf = (words: string): ReadonlySet<string> => new Set(words.split(' '));

/** Words that make a column an identifier of what the other words name. */
export const ID_WORDS = setOf(
  'id ids no nr num number nummer numero code cod codigo key ref fk pk uuid guid sku',
);

/** Words that make a column a quantity, whatever else its name says. */
export const MEASURE_WORDS = setOf(
  'count qty quantity amount total sum price cost rate units days hours minutes age year month week day size weight ' +
    'score rating rank sort display seq sequence level percent share avg average min max stock points salary fee value anzahl menge preis betrag',
);

export const MONEY_WORDS = setOf(
  'price cost amount fee salary balance revenue budget freight preis betrag prix montant',
);

/** Digits under these headers are codes, not quantities. */
export const CODE_WORDS = setOf(
  'zip zipcode postal postcode postalcode plz postleitzahl cep phone telephone tel telefon telefono telefone telefoon mobile mobil ' +
    'fax iban isbn ean upc gtin barcode imei ssn fips blz siret siren inn cpf cnpj pesel nip',
);

export const OUTLINE_WORDS = setOf('version ver release section chapter paragraph clause wbs');

export const DATE_WORDS = setOf(
  'date dated datum fecha dob birthday born due deadline expires expiry start starts end ends created updated modified timestamp',
);

/** Values under these headers may repeat, but the column must not become a choice, since new values will come. */
export const OPEN_WORDS = setOf(
  'name firstname lastname surname city town address street description note notes comment comments remark remarks ' +
    'details particulars memo narrative payee subject beschreibung bemerkung verwendungszweck ort stadt email title',
);

/**
 * Under these headers, only a few values make a choice, such as a firm's sales regions. More are ordinary
 * place names.
 */
export const PLACE_WORDS = setOf('country region county province land');

/** Words that end the header of a column which says how far a record has come. */
export const STATUS_WORDS = setOf('status stage phase');

export const PEOPLE_WORDS = setOf('employee emp user person people staff member agent worker mitarbeiter');

/** What a person is to a record. */
const ROLE_WORDS = setOf(
  'requester requestor owner assignee assigned manager supervisor approver reviewer reporter author creator contact rep ' +
    'representative salesperson salesman recruiter interviewer technician engineer driver teacher instructor trainer ' +
    'consultant analyst applicant candidate student patient responsible who antragsteller bearbeiter verantwortlich ' +
    'verantwortlicher zustandig ansprechpartner verkaufer responsable responsavel vendedor solicitante',
);

/** Whether a header says that its column names people, of whom there will be new ones: "Requester", "Approved by". */
export function namesPeople(words: readonly string[]): boolean {
  const last = singular(words.at(-1) ?? '');
  const phrase = words.slice(-2).join(' ');
  if (/^(paid|ship\w*|sent|sort\w*|group\w*) by$/.test(phrase)) return false;
  return (
    ROLE_WORDS.has(last) ||
    PEOPLE_WORDS.has(last) ||
    /\w by$|^(assigned|reports) to$|^in charge$/.test(phrase)
  );
}

export const LINE_WORDS = setOf('line item detail position positionen row entry');

const SYNONYMS = [
  'customer client',
  'supplier vendor',
  'product item article',
  'shipper carrier',
  'employee staff',
];

export function areSynonyms(a: string, b: string): boolean {
  return SYNONYMS.some((group) => group.split(' ').includes(a) && group.split(' ').includes(b));
}

export function hasAny(words: readonly string[], wanted: ReadonlySet<string>): boolean {
  return words.some((word) => wanted.has(word));
}

const WHOLE_WORD =
  /(paid|valid|liquid|rapid|hybrid|grid|acid|solid|fluid|lipid|humid|void|roid|madrid|orchid|pyramid|covid)$|^(bar|post|zip|postal|uni)code$/;

/** The words for identifiers, names and codes in scripts whose transliteration would not be recognised. */
const GLOSSARY: [RegExp, string][] = [
  [/电话(号码)?|手机号?码?|電話(番号|號碼)?|전화 ?번호|телефон|هاتف/giu, ' phone '],
  [/邮编|邮政编码|郵便番号|郵遞區號|우편 ?번호/gu, ' zip '],
  [
    /编号|编码|代码|編號|番号|コード|번호|코드|(?<=[工学单])号|(?<!\p{L})(код|номер|رقم|κωδικός)(?!\p{L})/giu,
    ' id ',
  ],
  [/^(姓名|氏名|名前|이름|성명|фио|название|наименование|الاسم|שם)$|(名称|名稱|(?<=..)名)$/giu, ' name '],
];

/** A header's words, with an identifier's ending split off where nothing marks it: `CUSTOMERID`, `Kundennr`. */
export function headerWords(header: string): string[] {
  const words = wordsOf(GLOSSARY.reduce((text, [own, english]) => text.replace(own, english), header));
  const [, stem, ending] = /^([a-z]{3,}?)(id|nr|nummer|number|code)$/.exec(words.at(-1) ?? '') ?? [];
  if (stem === undefined || ending === undefined || WHOLE_WORD.test(stem + ending)) return words;
  return [...words.slice(0, -1), stem, ending];
}
