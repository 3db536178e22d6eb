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
  tooLarge: {
    bodyBytes: 'The body has too many bytes.',
    bodyValues: 'The body has too many values.',
    batchRequests: 'The batch has too many requests.',
    requestLines: 'The request has too many lines, or too many items in a list.',
    requestWrites: 'Nothing was saved, because the actions of this request together make too many writes.',
    recordBytes: 'Nothing was saved, because the record would have too many bytes, with its lines.',
    replyRecords: 'The reply would hold too many records.',
    replyBytes: 'The reply would have too many bytes. Ask for fewer fields, or read its lists page by page.',
    workBytes: 'The request needs too many bytes of records at once. Do less in one request.',
  },
  tooManyStreams: 'Too many event streams are open.',
  tooManyOwnStreams: 'You have too many event streams open.',
  tooManyGroups: (limit: string): string => `There are too many groups. ${limit}`,
  runaway: {
    actionDepth: 'Nothing was saved, because these actions set each other off too deeply',
    actionWrites: 'Nothing was saved, because these actions make too many writes',
    replyRecords: 'Nothing was saved, because these actions loop over too many items',
  },
  overflow: {
    range: (): string =>
      'A calculation went out of range: numbers have at most 18 digits, and years run from 1 to 9999.',
    statement: (): string =>
      'This is more than the database can work out at once. Ask for less, or simplify the expressions.',
    row: (): string => 'The record holds more than PostgreSQL can keep in one row or index.',
    list: (most: number): string =>
      `A list in an expression has more than ${most} items (NINEFOLD_MAX_REPLY_RECORDS).`,
    series: (most: number): string => `A range of dates or numbers has at most ${most} items.`,
    workingTime: (most: number): string => `Working time is counted over at most ${most} days.`,
  },

  interrupted: 'The read was interrupted. Try again.',
  stopping: 'The server is stopping.',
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
  noFile: 'There is no such file.',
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
