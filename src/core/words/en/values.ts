/** Why a text is no value of its field. These follow the field's label. */
export const values = {
  number: (example: string): string => `must be a number, such as ${example}`,
  date: (example: string): string => `must be a date, such as ${example}`,
  time: 'must be a time, such as 09:30',
  datetime: (example: string): string => `must be a date and time, such as ${example} 09:30`,
  yesOrNo: 'must be yes or no',
  either: (one: string, other: string): string => `could be ${one} or ${other}`,
  otherMark: (mark: 'point' | 'comma'): string => `must have a decimal ${mark}, like the rest of its column`,
  otherOrder: (dayFirst: boolean): string =>
    `must have the ${dayFirst ? 'day' : 'month'} first, like the rest of its column`,
  otherUnit: (unit: string): string => `must be in ${unit}`,
  mixedUnits: (one: string, other: string): string =>
    `has no currency or unit, so it cannot hold both ${one} and ${other}`,
  percentOrFraction: (percent: string, fraction: string): string =>
    `does not have the unit %, so ${percent}% could be ${percent} or ${fraction}. Write the number alone`,
  hasTime: 'must be a date without a time',
  yearOrHour: (number: string): string =>
    `ends in ${number}, which could be a year or a time. Write the year in full, and the time with a colon`,
  noChoice: (text: string): string => `has no option “${text}”`,
  severalChoices: (text: string): string => `has several options called “${text}”`,
};
