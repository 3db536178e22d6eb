import type { values as english } from '../en/values.ts';

export const values: typeof english = {
  number: (example) => `muss eine Zahl sein, etwa ${example}`,
  date: (example) => `muss ein Datum sein, etwa ${example}`,
  time: 'muss eine Uhrzeit sein, etwa 09:30',
  datetime: (example) => `muss ein Datum mit Uhrzeit sein, etwa ${example} 09:30`,
  yesOrNo: 'muss ja oder nein sein',
  either: (one, other) => `könnte ${one} oder ${other} sein`,
  otherMark: (mark) =>
    `muss wie der Rest der Spalte ${mark === 'point' ? 'einen Dezimalpunkt' : 'ein Dezimalkomma'} haben`,
  otherOrder: (dayFirst) => `muss wie der Rest der Spalte mit dem ${dayFirst ? 'Tag' : 'Monat'} beginnen`,
  otherUnit: (unit) => `muss in ${unit} angegeben sein`,
  mixedUnits: (one, other) =>
    `hat keine Währung oder Einheit und kann daher nicht zugleich ${one} und ${other} enthalten`,
  percentOrFraction: (percent, fraction) =>
    `hat nicht die Einheit %, daher könnte ${percent} % für ${percent} oder ${fraction} stehen. Schreiben Sie nur die Zahl`,
  hasTime: 'muss ein Datum ohne Uhrzeit sein',
  yearOrHour: (number) =>
    `endet auf ${number}, was ein Jahr oder eine Uhrzeit sein könnte. Schreiben Sie das Jahr aus und die Uhrzeit mit Doppelpunkt`,
  noChoice: (text) => `hat keine Option „${text}“`,
  severalChoices: (text) => `hat mehrere Optionen namens „${text}“`,
};
