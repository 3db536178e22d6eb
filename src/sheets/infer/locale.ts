import { isNumeric } from '../../core/fields/field-types.ts';
import type { Corrections } from '../../core/protocol/proposal.ts';
import type { DateOrder, DecimalMark } from '../../core/protocol/import-export.ts';
import { currentZoneName } from '../../core/time-zones.ts';
import { localeSpelling } from '../../core/values/locale-spelling.ts';
import type { DraftTable } from './draft.ts';

/** The default of most machines and browsers, wherever they are, so it says little about the person. */
const DEFAULT_LOCALE = 'en-US';
/** English in each of the ways to write dates and numbers. */
const ENGLISH = [DEFAULT_LOCALE, 'en-GB', 'en-DE', 'en-CA'];
/** Others came into the locale data lately, and an older browser would write them month first. */
const ENGLISH_REGIONS = 'AT AU BE CA CH DE DK FI GB HK IE IN KE MY NG NL NZ PH PK SE SG ZA'.split(' ');
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** Node 20 has the getter, and later versions the method. */
type RegionInfo = Intl.Locale & { timeZones?: string[]; getTimeZones?: () => string[] | undefined };

/** Trying every region takes a fifth of a second, and the start page asks again after each correction. */
const zoneRegions = new Map<string, string | undefined>();

function regionOf(timezone: string): string | undefined {
  const zone = currentZoneName(timezone);
  if (!zoneRegions.has(zone)) zoneRegions.set(zone, findRegion(zone));
  return zoneRegions.get(zone);
}

function findRegion(zone: string): string | undefined {
  const city = new Intl.DateTimeFormat('en', { timeZone: zone }).resolvedOptions().timeZone;
  for (const code of LETTERS.flatMap((first) => LETTERS.map((second) => first + second))) {
    const locale: RegionInfo = new Intl.Locale(`und-${code}`);
    const zones = locale.getTimeZones?.() ?? locale.timeZones ?? [];
    if (zones.includes(city) || zones.includes(zone)) return locale.region;
  }
  return undefined;
}

/** The one that is given most often; null on a tie. */
function majority<T>(votes: T[], [one, other]: [T, T]): T | null {
  const lead = votes.filter((vote) => vote === one).length - votes.filter((vote) => vote === other).length;
  return lead === 0 ? null : lead > 0 ? one : other;
}

function datesShown(tables: DraftTable[]): DateOrder | null {
  const votes = tables.flatMap(({ table, columns }) => [
    ...table.dateOrders,
    ...columns.filter(({ column }) => column.profile.date.any.most).map(({ dates }) => dates.value),
  ]);
  return majority(votes, ['dmy', 'mdy']);
}

function markShown(tables: DraftTable[]): DecimalMark | null {
  const votes = tables
    .flatMap(({ columns }) => columns)
    .filter((column) => isNumeric(column) && !column.decimal.assumed)
    .map(({ decimal }) => decimal.value);
  return majority(votes, ['point', 'comma']);
}

/** A locale without data of its own, such as `en-BR`, would silently get its language's formats. */
function hasOwnFormats(locale: string): boolean {
  return new Intl.DateTimeFormat(locale).resolvedOptions().locale === locale;
}

function orderIn(locale: string): DateOrder | 'ymd' {
  const { dates, yearFirst } = localeSpelling(locale);
  return yearFirst ? 'ymd' : dates;
}

/** The locales that the person's settings suggest, best first. */
function ownLocales(ownLocale: string, region: string | undefined): string[] {
  const own = new Intl.Locale(ownLocale);
  const regions =
    own.language === 'en'
      ? [own.region]
      : [own.region, region, new Intl.Locale(own.language).maximize().region];
  return regions
    .flatMap((one) => (one ? [`${own.language}-${one}`] : []))
    .filter((locale) => locale !== DEFAULT_LOCALE && hasOwnFormats(locale));
}

/**
 * The locale in which people will type dates and numbers as their sheets have them. It is the person's own where
 * that agrees with the sheets, and otherwise English as it is written in their time zone, or else anywhere.
 */
export function chooseLocale(tables: DraftTable[], stated: Corrections & { timezone: string }): string {
  const region = regionOf(stated.timezone);
  const shownOrder = stated.dates ?? datesShown(tables);
  // Programs write a decimal point in every country, so only a comma tells against the person's own locale.
  const needsComma = (stated.decimal ?? markShown(tables)) === 'comma';
  const hasComma = (locale: string): boolean => localeSpelling(locale).decimal === 'comma';
  const own = ownLocales(stated.own_locale ?? DEFAULT_LOCALE, region).find(
    (locale) => (!shownOrder || orderIn(locale) === shownOrder) && (!needsComma || hasComma(locale)),
  );
  if (own) return own;

  const local = region && new Intl.Locale(`und-${region}`).maximize().baseName;
  const order = shownOrder ?? (needsComma ? 'dmy' : orderIn(local ?? DEFAULT_LOCALE));
  const nearest = region && ENGLISH_REGIONS.includes(region) ? [`en-${region}`] : [];
  const inOrder = [...nearest, ...ENGLISH].filter((locale) => orderIn(locale) === order);
  return inOrder.find((locale) => hasComma(locale) === needsComma) ?? inOrder[0] ?? DEFAULT_LOCALE;
}
