export { exportPivot } from './export-pivot.ts';
export { exportRecords, sendExport } from './export-records.ts';
export { importFiles } from './import-file.ts';
export { fillTables, inferTables, RowsRefused } from './new-tables.ts';
export { planImport } from './import-plan.ts';
export { previewImport, requireMayImport, profileForImport } from './import-preview.ts';
