/** Gathers the text of `<t>` elements, without the reading aids (`<rPh>`) of Japanese text. */
export class TextGatherer {
  private gathered = '';
  private inText = false;
  private inReadingAid = false;

  open(tag: string): void {
    if (tag === 'rPh') this.inReadingAid = true;
    this.inText = tag === 't' && !this.inReadingAid;
  }

  readonly text = (text: string): void => {
    if (this.inText) this.gathered += text;
  };

  close(tag: string): void {
    if (tag === 'rPh') this.inReadingAid = false;
    this.inText = false;
  }

  take(): string {
    const text = this.gathered;
    this.gathered = '';
    return unescaped(text);
  }
}

/** Workbooks spell the characters that XML cannot hold like `_x000D_`. */
export function unescaped(text: string): string {
  if (!text.includes('_x')) return text;
  // A formula such as LEFT can cut an emoji in half, and no database stores that.
  return text
    .replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\p{Surrogate}/gu, '\uFFFD');
}
