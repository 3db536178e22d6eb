const THIRD_OF_APRIL = Date.UTC(2026, 3, 3);

/** A date and a number as people of the locale type them, and the day that the date means, in `language`. */
export function localeSamples(
  locale: string,
  language: string,
): { typed: string; meant: string; number: string } {
  const pinned = { numberingSystem: 'latn', calendar: 'gregory', timeZone: 'UTC' } as const;
  const numeric = { day: '2-digit', month: '2-digit', year: 'numeric' } as const;
  return {
    typed: new Intl.DateTimeFormat(locale, { ...pinned, ...numeric }).format(THIRD_OF_APRIL),
    meant: new Intl.DateTimeFormat(language, { ...pinned, day: 'numeric', month: 'long' }).format(
      THIRD_OF_APRIL,
    ),
    number: new Intl.NumberFormat(locale, { numberingSystem: 'latn', minimumFractionDigits: 2 }).format(
      12345.5,
    ),
  };
}
