export { propose } from '../../../sheets/infer/propose.ts';
export { surveyFiles } from '../../../sheets/infer/survey.ts';
export { listFiles } from '../../../sheets/read/open-file.ts';
export { exportRecords } from './export-records.ts';
export { importFiles } from './import-file.ts';
export { planImport } from './import-plan.ts';
export { previewImport, requireMayImport, surveyForImport } from './import-preview.ts';
export {
  appNameOf,
  createFromSheets,
  knownLocale,
  requireLocale,
  requireTimezone,
} from '../setup/new-app.ts';
