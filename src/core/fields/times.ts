const DATE = /^(?!0000)\d{4}-\d{2}-\d{2}$/;
const IN_EVERY_MONTH = /^(?!0000)\d{4}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])$/;
export const TIME = /^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?$/;
const IN_UTC = /^.{10}T([01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;
const DATETIME = /^(.{10})[T ](\d\d:\d\d(?::\d\d)?)(\.\d{1,9})?(Z|[+-]\d\d:\d\d)$/;

export function canonicalDate(text: string): string | null {
  if (IN_EVERY_MONTH.test(text)) return text;
  if (!DATE.test(text)) return null;
  // JavaScript rolls 30 February over into March, which shows in the day.
  return new Date(`${text}T00:00:00Z`).getUTCDate() === Number(text.slice(8)) ? text : null;
}

export function canonicalTime(text: string): string | null {
  if (!TIME.test(text)) return null;
  return text.length === 5 ? `${text}:00` : text;
}

/** Takes RFC 3339 with an offset, and gives UTC to the millisecond. */
export function canonicalDatetime(text: string): string | null {
  if (IN_UTC.test(text)) return canonicalDate(text.slice(0, 10)) && text;
  const [, day = '', clock = '', fraction = '', offset = ''] = DATETIME.exec(text) ?? [];
  const fullClock = canonicalTime(clock);
  if (canonicalDate(day) === null || fullClock === null) return null;
  const instant = new Date(`${day}T${fullClock}${fraction}${offset}`);
  const year = instant.getUTCFullYear();
  return year >= 1 && year <= 9999 ? instant.toISOString() : null;
}
