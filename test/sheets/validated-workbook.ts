import { annotations, workbookOf } from './files.ts';

const xml = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** `kind` is a type, an operator after it if need be, and `more` holds further attributes. */
export function validation(cells: string, kind: string, formulas: (string | number)[], more = {}) {
  const [type, operator = 'between'] = kind.split(' ');
  const attributes = Object.entries({
    type,
    operator,
    sqref: cells,
    allowBlank: 1,
    showErrorMessage: 1,
    ...more,
  });
  const parts = formulas.map((text, at) => `<formula${at + 1}>${xml(String(text))}</formula${at + 1}>`);
  return `<dataValidation ${attributes.map(([key, value]) => `${key}="${value}"`).join(' ')}>${parts.join('')}</dataValidation>`;
}

export const extended = (cells: string, list: string) =>
  `<extLst><ext><x14:dataValidations><x14:dataValidation type="list" showErrorMessage="1"><x14:formula1><xm:f>${list}</xm:f></x14:formula1><xm:sqref>${cells}</xm:sqref></x14:dataValidation></x14:dataValidations></ext></extLst>`;

export const names = (defined: Record<string, string>) =>
  `<definedNames>${Object.entries(defined)
    .map(([name, text]) => `<definedName name="${name}">${text}</definedName>`)
    .join('')}</definedNames>`;

export const day = (serial: number): [number, string] => [serial, 'yyyy-mm-dd'];
/** 1 January 2026. */
export const NEW_YEAR = 46023;

/** A workbook with a validation of each kind, most of which its row 3 breaks. */
export function bookings() {
  const rows = [
    [
      'Code',
      'Room',
      'Start',
      'End',
      'Guests',
      'Status',
      'Kind',
      'Dish',
      'Deposit',
      'Remark',
      'Host',
      'Phone',
    ],
    ['B-1', 'Oak', day(NEW_YEAR), day(NEW_YEAR + 2), 4, 'Asked', 'Lunch', 'Soup', 10, 'ok', 'Ada', 'a1'],
    [
      'B-2',
      'Elm',
      day(NEW_YEAR + 5),
      day(NEW_YEAR + 1),
      99,
      'Lost',
      'Tea',
      'Soup',
      10,
      'far too long',
      'Nobody',
      'a1',
    ],
    ['B-3', 'Oak', null, day(NEW_YEAR), 2, 'Asked', 'Tea', 'Cake', 10, 'ok', 'Ben', 'a3'],
  ];
  const written = [
    validation('A2:A99', 'custom', ['COUNTIF($A$2:$A$99,A2)=1'], { error: 'That code is taken.' }),
    validation('B2:B99', 'list', ['Rooms!$A$2:$A$50']),
    validation('D1:D99', 'date greaterThanOrEqual', ['C1']),
    validation('E2:E99', 'whole', [1, 12], {
      errorTitle: 'Guests',
      error: 'Give {1 to 12}.',
      promptTitle: 'Guests',
      prompt: 'With the host.',
    }),
    validation('F2:F99', 'list', ['"Asked,Held,Booked"']),
    validation('G2:G99', 'list', ['"Lunch,Tea"']),
    validation('H2:H99', 'list', ['INDIRECT(G2)']),
    validation('I2:I99', 'custom', ['AND(ISNUMBER(I2),I2<=E2*50)'], {
      errorStyle: 'warning',
      error: 'That is a lot.',
    }),
    validation('J2:J99', 'textLength lessThanOrEqual', [5]),
    validation('K2:K99', 'list', ['Staff!$A$2:$A$50']),
    validation('L2:L99', 'custom', ['COUNTIF(L:L,L2)<2']),
  ];
  const { parts } = annotations({}, { B2: 'By the window' });
  return workbookOf(
    {
      Bookings: rows,
      Rooms: [
        ['Name', 'Seats'],
        ['Oak', 8],
        ['Elm', 12],
        ['Ash', 4],
      ],
      Staff: [
        ['Name', 'Floor'],
        ['Ada', 1],
        ['Ben', 2],
        ['Cy', 2],
      ],
      Menu: [
        ['Lunch', 'Tea'],
        ['Soup', 'Cake'],
        ['Stew', 'Scone'],
      ],
    },
    {
      after: { Bookings: written.join('') },
      parts,
      settings: names({ Lunch: 'Menu!$A$2:$A$3', Tea: 'Menu!$B$2:$B$3' }),
    },
  );
}
