import { describe, expect, it } from 'vitest';
import { currentZoneName, zoneNames } from './time-zones.ts';

describe('the name of a time zone', () => {
  it.each([
    ['Asia/Calcutta', 'Asia/Kolkata'],
    ['asia/kolkata', 'Asia/Kolkata'],
    ['Europe/Kiev', 'Europe/Kyiv'],
    ['Europe/Uzhgorod', 'Europe/Kyiv'],
    ['US/Eastern', 'America/New_York'],
    ['US/East-Indiana', 'America/Indiana/Indianapolis'],
    ['Australia/NSW', 'Australia/Sydney'],
    ['Europe/Amsterdam', 'Europe/Amsterdam'],
    ['Etc/Zulu', 'UTC'],
  ])('%s is now %s', (name, current) => expect(currentZoneName(name)).toBe(current));

  it('always stands for the same zone', () => {
    const resolved = (timeZone) => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
    for (const name of Intl.supportedValuesOf('timeZone'))
      expect(resolved(currentZoneName(name))).toBe(resolved(name));
  });

  it('comes with the one that older databases know', () => {
    expect(zoneNames('Europe/Kyiv')).toEqual({ current: 'Europe/Kyiv', former: 'Europe/Kiev' });
    expect(zoneNames('US/Pacific')).toEqual({ current: 'America/Los_Angeles' });
  });

  it('must exist', () => expect(() => currentZoneName('Europe/Berlim')).toThrow(RangeError));
});
