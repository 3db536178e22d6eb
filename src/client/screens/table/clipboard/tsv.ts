const QUOTED = /"([^"]*(?:""[^"]*)*)"(?=\t|\n|$)/y;
const BARE = /[^\t\n]*/y;

/** Reads what a spreadsheet puts on the clipboard. Those leave most quotes bare, so only a wholly quoted cell counts as quoted. */
export function readTsv(clipboard: string): string[][] {
  const text = clipboard.replace(/\r\n?/g, '\n');
  const rows: string[][] = [];
  let row: string[] = [];
  for (let at = 0; at <= text.length; at++) {
    QUOTED.lastIndex = BARE.lastIndex = at;
    const [written = '', quoted] = QUOTED.exec(text) ?? BARE.exec(text) ?? [];
    row.push(quoted?.replaceAll('""', '"') ?? written);
    at += written.length;
    if (text[at] === '\t') continue;
    rows.push(row);
    row = [];
    // Excel ends its last row with a line break too.
    if (at === text.length - 1) break;
  }
  return rows;
}

export function writeTsv(rows: string[][]): string {
  const cell = (text: string): string =>
    /^"|[\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  const lines = rows.map((row) => row.map(cell).join('\t'));
  return lines.join('\n') + (lines.at(-1) === '' ? '\n' : '');
}
