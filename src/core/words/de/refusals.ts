import type { refusals as en } from '../en/refusals.ts';
import { figure } from './grammar.ts';

export const refusals: typeof en = {
  limit: (most, setting) => `Die Grenze liegt bei ${figure(most)} (${setting}).`,
  internal: 'In Ninefold ist etwas schiefgegangen. Die Ursache steht im Protokoll des Servers.',
  longWrite:
    'Die Datenbank ist mit einem langen Schreibvorgang beschäftigt. Versuchen Sie es gleich noch einmal.',
  contested: 'Andere Änderungen kamen immer wieder dazwischen. Versuchen Sie es noch einmal.',
  slowRead: (limit) => `Das Lesen hat zu viele Sekunden gedauert. ${limit}`,
  appChanged:
    'Die App wurde gerade geändert, daher wurde dies nicht ausgeführt. Versuchen Sie es noch einmal.',
  fileTooLarge: (name, limit) => `${name} hat zu viele Bytes. ${limit}`,
  tooLarge: {
    bodyBytes: 'Die Anfrage hat zu viele Bytes.',
    bodyValues: 'Die Anfrage hat zu viele Werte.',
    batchRequests: 'Der Stapel hat zu viele Anfragen.',
    requestLines: 'Die Anfrage hat zu viele Positionen oder zu viele Einträge in einer Liste.',
    requestWrites:
      'Es wurde nichts gespeichert, weil die Aktionen dieser Anfrage zusammen zu viel schreiben.',
    recordBytes: 'Es wurde nichts gespeichert, weil der Datensatz mit seinen Positionen zu viele Bytes hätte.',
    replyRecords: 'Die Antwort enthielte zu viele Datensätze.',
    replyBytes: 'Die Antwort hätte zu viele Bytes. Fragen Sie weniger Felder ab, oder lesen Sie die Listen seitenweise.',
    workBytes: 'Die Anfrage braucht zu viele Bytes an Datensätzen auf einmal. Erledigen Sie weniger in einer Anfrage.',
  },
  tooManyStreams: 'Es sind zu viele Ereignisströme offen.',
  tooManyOwnStreams: 'Sie haben zu viele Ereignisströme offen.',
  tooManyGroups: (limit) => `Es gibt zu viele Gruppen. ${limit}`,
  runaway: {
    actionDepth: 'Es wurde nichts gespeichert, weil diese Aktionen einander zu oft auslösen',
    actionWrites: 'Es wurde nichts gespeichert, weil diese Aktionen zu viel schreiben',
    replyRecords: 'Es wurde nichts gespeichert, weil diese Aktionen zu viele Einträge durchlaufen',
  },
  overflow: {
    range: () =>
      'Eine Berechnung hat den Wertebereich verlassen: Zahlen haben höchstens 18 Stellen, Jahre reichen von 1 bis 9999.',
    statement: () =>
      'Das ist mehr, als die Datenbank auf einmal berechnen kann. Fragen Sie weniger ab, oder vereinfachen Sie die Ausdrücke.',
    row: () => 'Der Datensatz enthält mehr, als PostgreSQL in einer Zeile oder einem Index ablegen kann.',
    list: (most) =>
      `Eine Liste in einem Ausdruck hat mehr als ${most} Einträge (NINEFOLD_MAX_REPLY_RECORDS).`,
    series: (most) => `Eine Folge von Tagen oder Zahlen hat höchstens ${most} Einträge.`,
    workingTime: (most) => `Arbeitszeit wird über höchstens ${most} Tage gezählt.`,
  },

  interrupted: 'Das Lesen wurde unterbrochen. Versuchen Sie es erneut.',
  stopping: 'Der Server wird gerade beendet.',
  earlierReads: 'Ihre vorigen Abfragen laufen noch.',
  manySlowReads: 'Es laufen zu viele langsame Abfragen. Versuchen Sie es gleich noch einmal.',
  noDatabase: 'Die Datenbank ist nicht erreichbar.',
  noFileStore: 'Der Dateispeicher ist nicht erreichbar.',
  noWrites: 'Die Datenbank nimmt zurzeit keine Änderungen an.',
  diskFull: 'Der Datenträger der Datenbank ist voll.',
  diskFailing: 'Der Datenträger der Datenbank ist voll oder defekt.',
  noRoomForFile: 'Die Datei wurde nicht gespeichert: Der Datenträger des Servers ist voll.',
  noRoomForBackup: 'Die Sicherung wurde nicht gespeichert: Der Datenträger des Servers ist voll.',
  tryAgain: 'Versuchen Sie es gleich noch einmal.',
  nothingSaved: 'Es wurde nichts gespeichert.',
  maybeSaved: 'Ob die Änderung gespeichert wurde, ist ungewiss.',

  noComment: 'Diesen Kommentar gibt es nicht.',
  notYourComment: 'Dieser Kommentar ist nicht von Ihnen.',
  noView: 'Diese Ansicht gibt es nicht.',
  notYourView: 'Diese Ansicht darf nur ändern, wer sie angelegt hat oder Admin ist.',
  tooManyViews: (most) =>
    `Sie können höchstens ${most} Ansichten einer Tabelle speichern. Löschen Sie zuerst eine.`,
  noFile: 'Diese Datei gibt es nicht.',
  noRecord: 'Diesen Datensatz gibt es nicht.',

  noUser: 'Diese Person gibt es nicht.',
  noToken: 'Dieses Token haben Sie nicht.',
  noSignIn: 'Diese Anmeldung gibt es nicht mehr.',
  hasSecondFactor: 'Sie haben bereits einen zweiten Faktor. Entfernen Sie ihn zuerst.',
  usedAdminLink:
    'Dieser Link wurde schon verwendet oder ist abgelaufen. Solange es keinen Admin gibt, zeigt jeder Start des Servers einen neuen.',
  viewingAs: (name) =>
    `Sie sehen die App als ${name}. Daher lässt sich nichts ändern, und das Konto bleibt Ihnen verschlossen.`,
  viewingEnded: 'Sie sehen die App nicht mehr als jemand anderes. Laden Sie die Seite neu.',
  noDelivery: 'Diese Zustellung gibt es nicht.',
  noTimer: 'Diesen Zeitplan gibt es nicht.',
  timerRunning: 'Dieser Zeitplan läuft gerade.',

  stalePlan:
    'Die App oder ihre Datensätze haben sich seit diesem Plan geändert. Es wurde nichts geändert. Prüfen Sie erneut.',
  staleEdit:
    'app.yaml oder die angewendete Definition hat sich seit Beginn dieser Bearbeitung geändert. Es wurde nichts geändert.',
  readOnlyDefinition: 'Der Server darf app.yaml nicht schreiben, daher wurde nichts geändert.',
};
