const KEPT_MS = 60_000;

export function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

export async function saveCsv(name: string, rows: (string | number | null)[][]): Promise<void> {
  const { default: Papa } = await import('papaparse');
  const text = Papa.unparse(rows, { quotes: true, escapeFormulae: /^\s*[=+\-@＝＋－＠]|^[\t\r]/ });
  // Without the byte order mark, Excel reads UTF-8 as the machine's own encoding.
  saveFile(`${name}.csv`, new Blob(['\ufeff', text, '\r\n'], { type: 'text/csv' }));
}
