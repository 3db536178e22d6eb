import type { fields as english } from '../en/fields.ts';

export const fields: typeof english = {
  field: {
    yes: 'Ja',
    no: 'Nein',
    empty: 'Leer',
    choose: 'Auswählen…',
    search: 'Suchen…',
    searching: 'Suche läuft…',
    noMatch: 'Keine Treffer',
    keepTyping: 'Tippen Sie, um die Liste einzugrenzen',
    automatic: 'Automatisch',
    clear: (label) => `${label} leeren`,
    another: 'Weiteren Wert hinzufügen',
    nth: (label, position) => `${label} ${position}`,
    calendar: 'Im Kalender auswählen',
    dateParts: { day: 'TT', month: 'MM', year: 'JJJJ' },
    timeParts: 'hh:mm',
  },
  files: {
    attach: 'Anhängen',
    drop: 'Datei auswählen oder hier ablegen',
    dropSeveral: 'Dateien auswählen oder hier ablegen',
    replace: 'Durch eine andere Datei ersetzen',
    upTo: (size) => `bis ${size}`,
    download: (size) => `Herunterladen (${size})`,
    remove: (name) => `${name} entfernen`,
    cancel: (name) => `Hochladen von ${name} abbrechen`,
    uploading: (name) => `${name} wird hochgeladen`,
    stillUploading: (label) => `${label} wird noch hochgeladen.`,
    onlyOne: (label) => `${label} nimmt nur eine Datei auf.`,
  },
};
