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
