import { hasAny, STATUS_WORDS, wordsOf } from '../header-words.ts';

const UNDER_WAY =
  /^(in (progress|process|arbeit|bearbeitung)|doing|started|ongoing|on hold|blocked|waiting)$/;

/** The stages that work goes through, in order. A stage of any other name counts as one in the middle. */
const STAGES = [
  /^(new|neu|draft|entwurf|backlog|idea|lead|prospect|sourced|applied|requested|not started|to ?do|planned|geplant)$/,
  /^(open|offen|submitted|pending|scheduled|ordered|unpaid|screen\w*|qualified)$/,
  UNDER_WAY,
  /^((in )?review|testing|offer\w*|approved|genehmigt|confirmed|shipped|sent|invoiced)$/,
  /^(done|erledigt|fertig|complete\w*|finished|resolved|delivered|received|paid|bezahlt|won|hired|accepted)$/,
  /^(closed|geschlossen|abgeschlossen|archived|inactive)\b/,
  /^(cancell?ed|storniert|rejected|abgelehnt|declined|withdrawn|lost|failed|returned|refunded|void)$/,
];

/** Words that have an order of their own. Those between two commas stand level. */
const SCALES = [
  'lowest,low niedrig minor,medium mittel normal moderate,high hoch major,highest urgent dringend,critical kritisch',
  'xxs,xs,s small klein,m medium mittel,l large gross,xl,xxl',
  'bronze,silver,gold,platinum',
  'mon monday,tue tuesday,wed wednesday,thu thursday,fri friday,sat saturday,sun sunday',
  'jan january,feb february,mar march,apr april,may,jun june,jul july,aug august,sep sept september,oct october,nov november,dec december',
].map((scale) => scale.split(',').map((level) => level.split(' ')));

const spelled = (value: string): string => wordsOf(value).join(' ');

const stageOf = (value: string): number => STAGES.findIndex((names) => names.test(spelled(value)));

/** Whether a choice says how far a record has come, by its header or by its values. */
export function isStatus(words: readonly string[], values: string[]): boolean {
  if (values.some((value) => /^(married|verheiratet)$/.test(spelled(value)))) return false;
  if (hasAny(words.slice(-1), STATUS_WORDS))
    return !/^(marital|employment|tax|visa)$/.test(words.at(-2) ?? '');
  const stages = values.map(stageOf).filter((stage) => stage >= 0);
  return new Set(stages).size > 1 && stages.length * 3 > values.length * 2;
}

/** A choice's values in the order that a person would give them. They come in the order of their first rows. */
export function inNaturalOrder(values: string[], words: readonly string[]): string[] {
  const by = (rank: (value: string) => number): string[] => values.toSorted((a, b) => rank(a) - rank(b));
  for (const scale of SCALES) {
    const level = (value: string): number => scale.findIndex((names) => names.includes(spelled(value)));
    if (values.every((value) => level(value) >= 0)) return by(level);
  }
  if (!isStatus(words, values) || values.every((value) => /^\d/.test(value)))
    return values.toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  return by((value) => (stageOf(value) < 0 ? STAGES.indexOf(UNDER_WAY) : stageOf(value)));
}
