import type { storage as english } from '../en/storage.ts';
import { figure } from './grammar.ts';

export const storage: typeof english = {
  damaged: 'Die Datenbank ist beschädigt. Wer den Server betreibt, muss eine Sicherung wiederherstellen.',
  replaced: 'Die Datenbankdatei wurde im Betrieb verschoben oder ersetzt. Starten Sie den Server neu.',
  lostFiles: (count) =>
    `Die geplante Sicherung wurde ohne ${figure(count)} hochgeladene ${count === 1 ? 'Datei' : 'Dateien'} erstellt, die im Dateispeicher ${count === 1 ? 'fehlt' : 'fehlen'}. Ältere Sicherungen mit einer Kopie bleiben erhalten. Näheres steht im Protokoll des Servers.`,
};
