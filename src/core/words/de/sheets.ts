import type { sheets as en } from '../en/sheets.ts';
import { counted, figure } from './grammar.ts';

const EXPORT_INSTEAD = 'Exportieren Sie die Daten aus dem ursprünglichen Programm als .xlsx oder CSV.';

export const sheets: typeof en = {
  andMore: (count) => ` und ${figure(count)} weitere`,
  rows: (count, list) => `${count === 1 ? 'Zeile' : 'Zeilen'} ${list}`,
  columns: (count, list) => `die ${count === 1 ? 'Spalte' : 'Spalten'} ${list}`,
  cited: (cell, row) => `${cell} in Zeile ${row}`,
  column: (number) => `Spalte ${number}`,

  file: {
    empty: 'ist leer. Exportieren Sie die Datei noch einmal.',
    oldExcel:
      'ist eine alte Excel-Datei (.xls) oder mit einem Passwort geschützt. Speichern Sie sie ohne Passwort als .xlsx oder CSV.',
    pdf: `ist ein PDF und keine Tabelle. ${EXPORT_INSTEAD}`,
    picture: `ist ein Bild und keine Tabelle. ${EXPORT_INSTEAD}`,
    compressed: 'ist komprimiert. Entpacken Sie die Datei zuerst.',
    database: 'ist eine Datenbank. Exportieren Sie ihre Tabellen als CSV.',
    misnamed:
      'ist trotz des Namens keine Arbeitsmappe. Speichern Sie die Datei neu, oder benennen Sie sie um, wenn sie CSV enthält.',
    markup:
      'enthält HTML oder XML. Öffnen Sie die Datei in einer Tabellenkalkulation und speichern Sie sie als .xlsx oder CSV.',
    binary:
      'ist keine Tabelle. Wählen Sie eine CSV-, TSV- oder .xlsx-Datei, oder geben Sie bei UTF-16-Text die Kodierung an (--encoding utf-16le).',
    otherWorkbook:
      'ist keine .xlsx-Arbeitsmappe. Öffnen Sie die Datei in einer Tabellenkalkulation und speichern Sie sie als .xlsx oder CSV.',
    archive:
      'ist keine Tabelle. Entpacken Sie ein Zip-Archiv zuerst; andernfalls exportieren Sie die Daten als .xlsx oder CSV.',
    noRecords: 'muss eine Liste von Datensätzen enthalten, etwa [{"name": "Seil"}].',
    badJson: (cause) => `ist kein gültiges JSON: ${cause}`,
    badText: (encoding) =>
      `ist kein gültiger Text in ${encoding}. Geben Sie die Kodierung an (etwa --encoding windows-1252), oder speichern Sie die Datei als CSV UTF-8.`,
    damaged: (cause) =>
      `ist eine beschädigte oder unvollständige Arbeitsmappe (${cause}). Laden oder speichern Sie sie noch einmal.`,
    tooLarge: (bytes) => `hat ${figure(bytes)} Bytes. Teilen Sie die Datei in kleinere auf.`,
    strayQuotes: 'hat eine lange Zeile voller einzelner Anführungszeichen. Exportieren Sie die Datei erneut.',
    tooWide: (row, most) =>
      `hat in Zeile ${row} einen Wert jenseits von Spalte ${figure(most)}. So viele Felder hat keine Tabelle.`,
    unzipsTooLarge: (bytes) =>
      `hat entpackt ${figure(bytes)} Bytes. Speichern Sie die Blätter als CSV, oder teilen Sie die Datei auf.`,
    tooLargeToSend:
      'hat zu viele Bytes. Teilen Sie die Datei auf, oder verwenden Sie „ninefold import“ auf dem Server.',
    noHeaderIn: (row) => `hat in Zeile ${row} keine Überschriften, denn sie ist leer.`,
  },
  noUpload: 'Die hochgeladene Datei gibt es nicht mehr. Senden Sie sie noch einmal.',
  tooManyUploads:
    'Es warten zu viele Ihrer hochgeladenen Dateien. Entfernen Sie einige, oder versuchen Sie es in einer Stunde wieder.',
  noCells: 'Die Datei hat keine Zellen. Exportieren Sie sie noch einmal.',
  mayNotImport: (plural) => `Sie dürfen ${plural} nicht importieren.`,

  oddities: {
    nul: 'NUL-Zeichen lassen sich nicht speichern und wurden entfernt',
    textMark: `Ein Zeichen, das eine Zelle nur als Text kennzeichnet (' oder =""), wurde entfernt`,
    strayQuote: 'Ein einzelnes Anführungszeichen wurde als Text übernommen',
    joinedRows:
      'Eine Zelle in Anführungszeichen reicht über Zeilen, die wie Datensätze aussehen; vielleicht wurden sie versehentlich verbunden',
    noResult:
      'Eine Formel hat kein gespeichertes Ergebnis und liefert keinen Wert; öffnen und speichern Sie die Arbeitsmappe, um es zu berechnen',
    lostLink:
      'Ein Link, der in die Arbeitsmappe führt oder dessen Adresse eine Formel berechnet, wurde nicht übernommen',
    mergedText: 'Der Text einer verbundenen Zelle wurde in jeder ihrer Zeilen wiederholt',
    mergedNumber: 'Die Zahl einer verbundenen Zelle steht nur in ihrer ersten Zeile, damit Summen stimmen',
    secondTable:
      'Hier scheint eine zweite Tabelle zu beginnen, die als Teil der ersten gelesen wurde; geben Sie ihr ein eigenes Blatt oder eine eigene Datei',
    longRow:
      'Eine Zeile hat mehr Zellen als die Kopfzeile; vielleicht hat ein Trennzeichen ihre Werte verschoben',
    shortRow: 'Eine Zeile ist kürzer als die Kopfzeile; der Rest bleibt leer',
    total: 'Eine Zeile zwischen den Datensätzen ist als Summe beschriftet, wurde aber übernommen',
    noise: 'Eine Zahl mit dem Rundungsrest eines Binärbruchs wurde auf 15 Stellen gerundet',
    rounded: 'Eine berechnete Zahl wurde auf die Nachkommastellen des Feldes gerundet',
    cutTime: 'Eine Uhrzeit wurde auf Millisekunden gekürzt',
    respelled:
      'Gefunden wurde ein Datensatz, dessen Wert sich in Großschreibung oder Leerzeichen unterscheidet',
    respelledMatch:
      'Eine Zeile wurde einem Datensatz zugeordnet, dessen Wert sich in Großschreibung oder Leerzeichen unterscheidet',
    keptValue:
      'Der Datensatz hat seinen Wert behalten, da die Zelle einen Fehler oder eine Formel ohne Ergebnis enthält',
    newId: 'Ein neuer Datensatz hat statt der ID aus der Datei eine eigene erhalten',
  },
  signDropped: (sign) => `Das Zeichen ${sign} wurde weggelassen`,
  skippedTime: (zone) =>
    `Eine Uhrzeit, die es in ${zone} wegen der Zeitumstellung nicht gibt, wurde vorgestellt`,

  oneColumn:
    'Die Datei wurde als eine Spalte gelesen, denn nur Kommas, Semikolons, Tabulatoren und senkrechte Striche trennen Spalten, Leerzeichen nicht.',
  readAs: (encoding, word) =>
    `Der Text wurde als ${encoding} gelesen. Wenn ${word ?? 'ein Buchstabe'} falsch aussieht, geben Sie die richtige Kodierung an (--encoding).`,
  hiddenSheet: 'Dieses Blatt ist in der Arbeitsmappe ausgeblendet.',
  hidden: (parts, count) =>
    `In der Arbeitsmappe ${count === 1 ? 'ist' : 'sind'} ${parts.join(' und ')} ausgeblendet. Sie ${count === 1 ? 'wurde' : 'wurden'} wie die übrigen gelesen.`,
  linksInPlace: (column, text) =>
    `${column}: Gelesen wurden die Adressen der Links${text ? `, nicht der Text ${text}` : ''}.`,
  strayNote: (cell, text) =>
    `Die Notiz an Zelle ${cell} gehört zu keinem Datensatz und wurde ausgelassen: ${text}.`,
  moreStrayNotes: (cells) => `Ebenfalls ausgelassen: die Notizen an ${cells}.`,
  onlySheet: (sheet, others) => `Gelesen wird nur das Blatt ${sheet}, nicht ${others}.`,
  noHeader:
    'Keine Zeile sieht wie eine Kopfzeile aus, daher gilt die erste als Datensatz. Gibt es doch eine, geben Sie sie an (--header-row).',
  secondHeader: (row, text) => `Zeile ${row} wurde als zweite Kopfzeile gelesen: ${text}.`,
  sumsKept: (row) => `Zeile ${row} enthält die Summen der Zeilen darüber, wurde aber als Datensatz gelesen.`,
  leftOut: (row, why, text) => `Zeile ${row} ${why} und wurde ausgelassen: "${text}".`,
  whyLeftOut: {
    title: 'steht über der Kopfzeile',
    header: 'wiederholt die Kopfzeile',
    note: 'ist eine Anmerkung unter der Tabelle',
    total: 'ist eine Summe',
    rule: 'ist nur eine Trennlinie',
    empty: 'enthält keine Werte',
  },
  alsoLeftOut: (rows) => `Ebenfalls ausgelassen: Zeilen ${rows}.`,
  readAsEmpty: (marker, cells, columns) =>
    `${marker} gilt als leer (${counted(cells, 'Zelle', 'Zellen')} in ${columns}).`,
  unused: {
    stated: 'Ausgelassen.',
    unknown: 'Ausgelassen, da kein Feld so heißt.',
    file: 'Ausgelassen, da Dateien an den einzelnen Datensatz angehängt und nicht importiert werden.',
    automatic: 'Ausgelassen, da die App das Feld selbst ausfüllt.',
  },
  unusedAdded: (column, sample) =>
    `${column}: Ausgelassen, da kein Feld so heißt. Legen Sie ein solches Feld an, um den Inhalt zu behalten, etwa ${sample}.`,

  dateDoubt: (cell) => `Nichts in der Datei zeigt, ob bei ${cell} der Tag oder der Monat zuerst steht.`,
  markDoubt: (cell) =>
    `Nichts in der Datei zeigt, ob ${cell} ein Dezimal- oder ein Tausendertrennzeichen hat.`,
  dotsAssumed: (cell) => `Der Tag steht zuerst, wie bei Daten mit Punkten üblich: ${cell}.`,
  thousandsAssumed: (cell) =>
    `${cell} hat ein Tausendertrennzeichen, da nichts in der Datei ein Dezimalkomma hat.`,

  cell: {
    either: (one, other) => `könnte ${one} oder ${other} sein`,
    otherMark: (mark) =>
      `muss wie der Rest der Spalte ${mark === 'point' ? 'einen Dezimalpunkt' : 'ein Dezimalkomma'} haben`,
    otherOrder: (dayFirst) => `muss wie der Rest der Spalte mit dem ${dayFirst ? 'Tag' : 'Monat'} beginnen`,
    otherUnit: (unit) => `muss in ${unit} angegeben sein`,
    noMoment: 'muss Datum und Uhrzeit sein, etwa 01.03.2026 08:30',
    hasTime: 'muss ein Datum ohne Uhrzeit sein',
  },
  slipped:
    'Die Zeile hat mehr Zellen als die Kopfzeile. Setzen Sie einen Wert, der das Trennzeichen enthält, in Anführungszeichen.',

  nothingMapped: (plural, columns) => `Keine Spalte füllt ein Feld von ${plural}. Die Datei hat ${columns}.`,
  sameField: (one, other) => `${one} und ${other} füllen dasselbe Feld.`,
  barred: (column) =>
    `Das Feld, das ${column} füllen würde, dürfen Sie nicht setzen. Lassen Sie diese Spalte aus.`,
  matchUnfilled: (field) =>
    `Keine Spalte füllt ${field}, daher lassen sich die Zeilen nicht darüber zuordnen.`,
  matchUnfit: (field) =>
    `Über ${field} lassen sich keine Zeilen zuordnen, denn es ist eine Liste oder eine Verknüpfung innerhalb der Tabelle.`,
  sameAsRow: (row, field) => `Zeile ${row} hat denselben Wert in ${field}.`,
  severalMatch: (field) =>
    `Mehrere Datensätze haben diesen Wert in ${field}, daher lässt sich die Zeile nicht zuordnen.`,
  unknownMatch: (field) =>
    `${field} enthält einen Fehler oder eine Formel ohne Ergebnis, daher lässt sich die Zeile nicht zuordnen.`,
  severalTargets: (field, target, cell) =>
    `${field}: ${target} ${cell} gibt es mehrmals. Geben Sie den Schlüssel an, oder die Record ID aus einem Export.`,
  foundBy: (field, title) => `${field}: Die Datensätze wurden über ${title} gefunden.`,
  noTarget: (field, target, cell) => `${field}: ${target} ${cell} gibt es nicht.`,
  stoppedEarly: 'Der Import hat vorzeitig angehalten; auch spätere Zeilen können abgelehnt werden.',
  firstWarnings: (count) => `Nur die ersten ${figure(count)} Warnungen sind aufgeführt.`,

  cellTooLong: (cell, most) =>
    `Zelle ${cell} wäre länger als die ${figure(most)} Zeichen, die eine Arbeitsmappe erlaubt. Exportieren Sie als CSV oder JSON.`,
  tooManyRows: (most) =>
    `Eine Arbeitsmappe fasst höchstens ${figure(most)} Zeilen. Exportieren Sie als CSV oder JSON.`,
};
