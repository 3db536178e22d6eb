/** What `npm run test:long` runs and `npm test` leaves out, so that it stays under ten minutes. */
export const LONG_RUNS = [
  'test/long/*.test.ts',
  'test/browser/**/!(expenses|forms|table).test.ts',
  'test/{examples,bench}.test.ts',
  'test/import-export/public-data.test.ts',
  'test/servers/*.test.ts',
];
