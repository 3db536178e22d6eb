export const XML_START = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const MAIN_NAMESPACE = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
export const SHEET_PART = 'xl/worksheets/sheet1.xml';

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const CONTENT_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const FIRST_CUSTOM_FORMAT = 164;

/** The styles that every workbook of ours has; those of `numberFormats` follow them. */
export const STYLE = { plain: 0, literal: 1, header: 2, firstNumber: 3 };

/** XML cannot hold most control characters and turns CR into LF, so workbooks spell those `_x000D_`. */
export function escapeXml(text: string): string {
  return text
    .replace(/_(?=x[\dA-Fa-f]{4})|(?![\t\n])[\p{Cc}\ufffe\uffff]/gu, (character) => {
      return `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
    })
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function relations(targets: Record<string, string>): string {
  const list = Object.entries(targets).map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${PACKAGE}/relationships">${list.join('')}</Relationships>`;
}

function styles(numberFormats: string[]): string {
  const font = (weight: string): string => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
  const style = (format: number, rest = 'fontId="0"'): string =>
    `<xf numFmtId="${format}" ${rest} fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>`;
  const formats = numberFormats.map(
    (code, index) => `<numFmt numFmtId="${FIRST_CUSTOM_FORMAT + index}" formatCode="${escapeXml(code)}"/>`,
  );
  // quotePrefix keeps text from becoming a formula when someone edits the cell.
  const cellStyles = [
    style(0),
    style(0, 'fontId="0" quotePrefix="1"'),
    style(0, 'fontId="1" quotePrefix="1" applyFont="1"'),
    ...formats.map((_, index) => style(FIRST_CUSTOM_FORMAT + index)),
  ];
  return (
    `<styleSheet xmlns="${MAIN_NAMESPACE}"><numFmts count="${formats.length}">${formats.join('')}</numFmts>` +
    `<fonts count="2">${font('')}${font('<b/>')}</fonts>` +
    '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>' +
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>' +
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>' +
    `<cellXfs count="${cellStyles.length}">${cellStyles.join('')}</cellXfs>` +
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
  );
}

/** Every part of a one-sheet workbook but the sheet, by its path. */
export function workbookParts(name: string, numberFormats: string[]): Record<string, string> {
  const sheetName =
    name
      .replace(/[\\/?*:[\]']/g, ' ')
      .slice(0, 31)
      .replace(/\p{Surrogate}/u, '')
      .trim() || 'Records';
  const override = (part: string, type: string): string =>
    `<Override PartName="/${part}" ContentType="${CONTENT_TYPE}.${type}+xml"/>`;
  return {
    '[Content_Types].xml':
      `<Types xmlns="${PACKAGE}/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      '<Default Extension="xml" ContentType="application/xml"/>' +
      `${override('xl/workbook.xml', 'sheet.main')}${override(SHEET_PART, 'worksheet')}${override('xl/styles.xml', 'styles')}</Types>`,
    '_rels/.rels': relations({ officeDocument: 'xl/workbook.xml' }),
    'xl/workbook.xml':
      `<workbook xmlns="${MAIN_NAMESPACE}" xmlns:r="${RELATIONS}">` +
      `<sheets><sheet name="${escapeXml(sheetName)}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
    'xl/styles.xml': styles(numberFormats),
  };
}
