/** How an app writes numbers and times. */
export interface Region {
  locale: string;
  timezone: string;
}

/** Making an Intl formatter costs far more than using one, and a grid formats thousands of cells. */
function cached<Options, Formatter>(
  make: (locale: string, options: Options) => Formatter,
): (locale: string, options: Options) => Formatter {
  const made = new Map<string, Formatter>();
  return (locale, options) => {
    const key = locale + JSON.stringify(options);
    const formatter = made.get(key) ?? make(locale, options);
    made.set(key, formatter);
    return formatter;
  };
}

// Digits and calendar are pinned so that whatever is shown can also be typed.
export const numberFormat = cached(
  (locale, options: Intl.NumberFormatOptions) =>
    new Intl.NumberFormat(locale, { numberingSystem: 'latn', ...options }),
);

export const dateFormat = cached(
  (locale, options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(locale, {
      numberingSystem: 'latn',
      calendar: 'gregory',
      timeZone: 'UTC',
      ...options,
    }),
);
