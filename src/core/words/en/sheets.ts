import { counted, figure, noun } from './grammar.ts';

const EXPORT_INSTEAD = 'Export the data as .xlsx or CSV from the program that made it.';

/** What is said of a spreadsheet on its way in or out. Cells and names of files come quoted. */
export const sheets = {
  andMore: (count: number): string => ` and ${figure(count)} more`,
  rows: (count: number, list: string): string => `${count === 1 ? 'row' : 'rows'} ${list}`,
  columns: (count: number, list: string): string => `the ${count === 1 ? 'column' : 'columns'} ${list}`,
  cited: (cell: string, row: number): string => `${cell} in row ${row}`,
  column: (number: number): string => `Column ${number}`,

  /** These follow the file's name. */
  file: {
    empty: 'is empty. Export it again.',
    oldExcel:
      'is an old Excel file (.xls) or is locked with a password. Open it and save it as .xlsx or CSV, without a password.',
    pdf: `is a PDF, not a spreadsheet. ${EXPORT_INSTEAD}`,
    picture: `is a picture, not a spreadsheet. ${EXPORT_INSTEAD}`,
    compressed: 'is compressed. Unpack it first.',
    database: 'is a database. Export its tables as CSV.',
    misnamed: 'is not a workbook, despite its name. Save it again or, if it is CSV, rename it.',
    markup: 'holds HTML or XML. Open it in a spreadsheet program and save it as .xlsx or CSV.',
    binary:
      'is not a spreadsheet. Give a CSV, TSV or .xlsx file or, if this is UTF-16 text, name its encoding (--encoding utf-16le).',
    otherWorkbook: 'is not an .xlsx workbook. Open it in a spreadsheet program and save it as .xlsx or CSV.',
    archive:
      'is not a spreadsheet. If it is a zip archive of spreadsheets, unpack it; otherwise export its data as .xlsx or CSV.',
    noRecords: 'must hold a list of records, such as [{"name": "Rope"}].',
    badJson: (cause: string): string => `is not valid JSON: ${cause}`,
    badText: (encoding: string): string =>
      `is not valid ${encoding} text. Name its encoding (--encoding windows-1252, for example), or save it again as CSV UTF-8.`,
    damaged: (cause: string): string =>
      `is a damaged or cut-off workbook (${cause}). Download or save it again.`,
    tooLarge: (bytes: number): string => `has ${figure(bytes)} bytes. Split it into smaller files.`,
    strayQuotes: 'has a long row that is full of stray quotes. Export it again.',
    tooWide: (row: number, most: number): string =>
      `has a value in row ${row} beyond column ${figure(most)}, which is far more than an entity has fields.`,
    unzipsTooLarge: (bytes: number): string =>
      `unzips to ${figure(bytes)} bytes. Save its sheets as CSV, or split it.`,
    tooLargeToSend:
      'has too many bytes. Split it, or use "ninefold init" or "ninefold import" on the server.',
    noHeaderIn: (row: number): string => `has no header in row ${row}, which is empty.`,
  },
  noUpload: 'There is no such upload, or it has expired. Send the file again.',
  tooManyUploads: 'You have too many uploads waiting. Remove some, or try again in an hour.',
  noCells: 'The file has no cells. Export it again.',
  mayNotImport: (plural: string): string => `You may not import ${noun(plural)}.`,

  /** These are followed by the rows that they concern. */
  oddities: {
    nul: 'NUL characters cannot be stored and were removed',
    textMark: `A mark that only keeps a cell as text (' or ="") was removed`,
    strayQuote: 'A stray quote was kept as text',
    joinedRows: 'A quoted cell spans lines that each look like a row, so stray quotes may have joined them',
    noResult: 'A formula has no saved result and gives no value; open and save the workbook to compute it',
    lostLink:
      'A link that leads to a place in the workbook, or whose address a formula works out, was not kept',
    mergedText: 'The text of a merged cell was repeated in each of its rows',
    mergedNumber: 'The number in a merged cell was kept in its first row only, so that sums stay right',
    secondTable:
      'A second table seems to start, but was read as part of the first; give it a sheet or file of its own',
    longRow: 'A row has more cells than the header, so a stray separator may have shifted its values',
    shortRow: 'A row is shorter than the header; the rest is empty',
    total: 'A row among the records is labelled as a total, but was kept',
    noise: 'A number with the noise of a binary fraction was rounded to 15 digits',
    rounded: "A computed number was rounded to the field's decimal places",
    cutTime: 'A time was cut to the millisecond',
    respelled: 'A record was found that spells the value in another letter case or spacing',
    respelledMatch: 'A row was matched to a record that spells the value in another letter case or spacing',
    keptValue: 'The record kept its value, as the cell has an error or a formula without a result',
    newId: "A new record got an id of its own in place of the file's",
  },
  signDropped: (sign: string): string => `The sign ${sign} was dropped`,
  skippedTime: (zone: string): string => `A time that the clocks of ${zone} skip was moved forward`,

  oneColumn:
    'It was read as one column, since only commas, semicolons, tabs and bars separate columns, not spaces.',
  readAs: (encoding: string, word?: string): string =>
    `The text was read as ${encoding}. If ${word ? `${word} looks` : 'accents or letters look'} wrong, name the right encoding (--encoding).`,
  hiddenSheet: 'This sheet is hidden in the workbook.',
  hidden: (parts: string[], count: number): string =>
    `In the workbook, ${parts.join(' and ')} ${count === 1 ? 'is hidden. It was' : 'are hidden. They were'} read like the rest.`,
  linksInPlace: (column: string, text?: string): string =>
    `${column}: The addresses of its links were read${text ? `, in place of the text ${text}` : ''}.`,
  strayNote: (cell: string, text: string): string =>
    `The note on cell ${cell} belongs to no record and was left out: ${text}.`,
  moreStrayNotes: (cells: string): string => `Also left out: the notes on ${cells}.`,
  onlySheet: (sheet: string, others: string): string => `Only the sheet ${sheet} is read, not ${others}.`,
  noHeader:
    'No row looks like a header, so the first row was read as a record. If one is, name it (--header-row).',
  secondHeader: (row: number, text: string): string =>
    `Row ${row} was read as the header's second row: ${text}.`,
  sumsKept: (row: number): string =>
    `Row ${row} has the sums of the rows above it, but was read as a record.`,
  leftOut: (row: number, why: string, text: string): string =>
    `Row ${row} ${why} and was left out: "${text}".`,
  whyLeftOut: {
    title: 'stands above the header',
    header: 'repeats the header',
    note: 'is a note below the table',
    total: 'is a total',
    rule: 'only draws a line',
    empty: 'has no values',
  },
  alsoLeftOut: (rows: string): string => `Also left out: rows ${rows}.`,
  readAsEmpty: (marker: string, cells: number, columns: string): string =>
    `${marker} was read as empty in ${counted(cells, 'cell')} (${columns}).`,
  unused: {
    stated: 'Left out.',
    unknown: 'Left out, as no field has that name.',
    file: 'Left out, as files are attached to each record, not imported.',
    automatic: 'Left out, as the app fills it in itself.',
  },
  unusedAdded: (column: string, sample: string): string =>
    `${column}: Left out, as no field has that name. Add such a field to keep what it holds, such as ${sample}.`,

  dateDoubt: (cell: string): string =>
    `Nothing in the file shows whether ${cell} has the day or the month first.`,
  markDoubt: (cell: string): string =>
    `Nothing in the file shows whether ${cell} has a decimal mark or a thousands separator.`,
  dotsAssumed: (cell: string): string => `Day first, as dates with dots are: ${cell}.`,
  thousandsAssumed: (cell: string): string =>
    `${cell} has a thousands separator, as nothing in the file has a decimal comma.`,

  /** These follow a field's label. */
  cell: {
    either: (one: string, other: string): string => `could be ${one} or ${other}`,
    otherMark: (mark: 'point' | 'comma'): string =>
      `must have a decimal ${mark}, like the rest of its column`,
    otherOrder: (dayFirst: boolean): string =>
      `must have the ${dayFirst ? 'day' : 'month'} first, like the rest of its column`,
    otherUnit: (unit: string): string => `must be in ${unit}`,
    noMoment: 'must be a date and time, such as 2026-03-01 08:30',
    hasTime: 'must be a date without a time',
  },
  slipped: 'The row has more cells than the header. Put quotes around a value that holds the separator.',

  nothingMapped: (plural: string, columns: string): string =>
    `No column fills a field of ${noun(plural)}. The file has ${columns}.`,
  sameField: (one: string, other: string): string => `${one} and ${other} fill the same field.`,
  barred: (column: string): string =>
    `You may not set the field that ${column} would fill. Leave that column out.`,
  matchUnfilled: (field: string): string => `No column fills ${field}, so rows cannot be matched on it.`,
  matchUnfit: (field: string): string =>
    `Rows cannot be matched on ${field}, which is a list or a link within the table.`,
  sameAsRow: (row: number, field: string): string => `Row ${row} has the same ${field}.`,
  severalMatch: (field: string): string =>
    `Several records have this ${field}, so the row cannot be matched.`,
  unknownMatch: (field: string): string =>
    `${field} has an error or a formula without a result, so the row cannot be matched.`,
  severalTargets: (field: string, target: string, cell: string): string =>
    `${field}: more than one ${noun(target)} is called ${cell}. Give its key, or its Record ID from an export.`,
  foundBy: (field: string, title: string): string => `${field}: Records were found by ${noun(title)}.`,
  noTarget: (field: string, target: string, cell: string): string =>
    `${field}: there is no ${noun(target)} ${cell}.`,
  stoppedEarly: 'The import stopped early, so later rows may be refused too.',
  firstWarnings: (count: number): string => `Only the first ${counted(count, 'warning')} are listed.`,

  cellTooLong: (cell: string, most: number): string =>
    `Cell ${cell} would be longer than the ${counted(most, 'character')} that a workbook allows. Export as CSV or JSON.`,
  tooManyRows: (most: number): string =>
    `A workbook holds at most ${counted(most, 'row')}. Export as CSV or JSON.`,
};
