/** The zones that JavaScript still calls by a name that IANA has given up, with the name that they have now. */
const RENAMED: Record<string, string> = {
  'Africa/Asmera': 'Africa/Asmara',
  'America/Buenos_Aires': 'America/Argentina/Buenos_Aires',
  'America/Catamarca': 'America/Argentina/Catamarca',
  'America/Coral_Harbour': 'America/Atikokan',
  'America/Cordoba': 'America/Argentina/Cordoba',
  'America/Godthab': 'America/Nuuk',
  'America/Indianapolis': 'America/Indiana/Indianapolis',
  'America/Jujuy': 'America/Argentina/Jujuy',
  'America/Louisville': 'America/Kentucky/Louisville',
  'America/Mendoza': 'America/Argentina/Mendoza',
  'Asia/Calcutta': 'Asia/Kolkata',
  'Asia/Katmandu': 'Asia/Kathmandu',
  'Asia/Rangoon': 'Asia/Yangon',
  'Asia/Saigon': 'Asia/Ho_Chi_Minh',
  'Atlantic/Faeroe': 'Atlantic/Faroe',
  'Europe/Kiev': 'Europe/Kyiv',
  'Pacific/Enderbury': 'Pacific/Kanton',
  'Pacific/Ponape': 'Pacific/Pohnpei',
  'Pacific/Truk': 'Pacific/Chuuk',
};

/**
 * The name that IANA now gives a zone: `Asia/Kolkata` for `Asia/Calcutta`, and `America/New_York` for `us/eastern`.
 * Without a name, that of this machine's zone. It throws a RangeError if there is no such zone.
 */
export function currentZoneName(name?: string): string {
  const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions();
  if (!timeZone || timeZone === 'Etc/Unknown') return 'UTC';
  return RENAMED[timeZone] ?? timeZone;
}

/** A zone's current name, and the one under which a time zone database from before its renaming has it. */
export function zoneNames(name: string): { current: string; former?: string } {
  const current = currentZoneName(name);
  return { current, former: Object.keys(RENAMED).find((former) => RENAMED[former] === current) };
}
