import { figure } from './grammar.ts';

/** What can be wrong with the stored data. */
export const storage = {
  damaged: 'The database is damaged. Whoever runs the server must restore a backup.',
  replaced: 'The database file was moved or replaced while the server ran. Start the server again.',
  lostFiles: (count: number): string =>
    `The scheduled backup was made without ${figure(count)} uploaded ${count === 1 ? 'file' : 'files'} that the file store has lost. Older backups with a copy are kept, and the server's log has the details.`,
};
