import { isCertainMarker } from './null-markers.ts';

const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

/** Whether a spreadsheet program would run the text, or an import take it for an empty cell. */
export function needsMarking(text: string): boolean {
  return FORMULA_START.test(text) || isCertainMarker(text.trim());
}

/** Puts an apostrophe before text that needs marking, and one more before text that looks marked already. */
export function escapeLiteral(text: string): string {
  return needsMarking(text.replace(/^'+/, '')) ? `'${text}` : text;
}

/** Undoes `escapeLiteral`; null when the text is not marked. */
export function unescapeLiteral(text: string): string | null {
  return text.startsWith("'") && needsMarking(text.replace(/^'+/, '')) ? text.slice(1) : null;
}
