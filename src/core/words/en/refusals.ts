import { figure } from './grammar.ts';

/** Refusals that people meet beside those of a write to a record. */
export const refusals = {
  limit: (most: number, setting: string): string => `The limit is ${figure(most)} (${setting}).`,
  internal: "Something went wrong in Ninefold. The server's log has the cause.",
  longWrite: 'The database is busy with a long write. Try again in a moment.',
  contested: 'Other writes kept getting in the way. Try again.',
  slowRead: (limit: string): string => `The read took too many seconds. ${limit}`,
  appChanged: 'The app has just been changed, so this was not done. Try again.',
  fileTooLarge: (name: string, limit: string): string => `${name} has too many bytes. ${limit}`,

  earlierReads: 'Your earlier reads are still running.',
  manySlowReads: 'Too many slow reads are running. Try again in a moment.',
  noDatabase: 'The database cannot be reached.',
  noFileStore: 'The file store cannot be reached.',
  noWrites: 'The database takes no writes at present.',
  diskFull: "The database's disk is full.",
  diskFailing: "The database's disk is full or failing.",
  noRoomForFile: "The file was not saved: the server's disk is full.",
  noRoomForBackup: "The backup was not saved: the server's disk is full.",
  tryAgain: 'Try again in a moment.',
  nothingSaved: 'Nothing was saved.',
  maybeSaved: 'The change may or may not have been saved.',

  noComment: 'There is no such comment.',
  notYourComment: 'This comment is not yours.',
  noView: 'There is no such view.',
  notYourView: 'Only its author or an admin may change this view.',
  tooManyViews: (most: number): string => `You can save at most ${most} views of a table. Delete one first.`,
  noRecord: 'There is no such record.',

  noUser: 'There is no such user.',
  noToken: 'You have no such token.',
  noSignIn: 'You have no such sign-in.',
  hasSecondFactor: 'You have a second factor already. Remove it first.',
  usedAdminLink:
    'This link has been used or has expired. While there is no admin, each start of the server prints a new one.',
  viewingAs: (name: string): string =>
    `You are viewing the app as ${name}, so nothing can be changed and their account is closed to you.`,
  viewingEnded: 'You are no longer viewing the app as someone else. Load the page again.',
  noDelivery: 'There is no such delivery.',
  noTimer: 'There is no such timer.',
  timerRunning: 'This timer is running now.',

  stalePlan:
    'The app or its records have changed since that plan was made. Nothing was changed. Plan it again.',
  staleEdit: 'app.yaml or the applied definition has changed since this edit began. Nothing was changed.',
  readOnlyDefinition: 'The server may not write app.yaml, so nothing was changed.',
};
