import type { HandbookBlock, HandbookItem, ProsePiece, Prose } from '../protocol/handbook.ts';

export type Filling = ProsePiece | Prose | null | undefined | false;

/** A template tag whose values may be pieces or prose. An absent value adds nothing. */
export function prose(texts: TemplateStringsArray, ...fillings: Filling[]): Prose {
  const pieces = texts.flatMap((text, index): Prose => [text, ...[fillings[index] || []].flat()]);
  return pieces.reduce<Prose>((merged, piece) => {
    const last = merged.at(-1);
    if (typeof piece === 'string' && typeof last === 'string') return [...merged.slice(0, -1), last + piece];
    return piece === '' ? merged : [...merged, piece];
  }, []);
}

export function joined(parts: Filling[], separator: string): Prose {
  const present = parts.filter((part) => part && (!Array.isArray(part) || part.length > 0));
  return prose`${present.flatMap((part, index) => prose`${index > 0 && separator}${part}`)}`;
}

/** Without the marks for code and bold text. */
export function plainText(filling: Filling): string {
  return prose`${filling}`
    .map((piece) => (typeof piece === 'string' ? piece : 'code' in piece ? piece.code : piece.strong))
    .join('');
}

export const code = (text: string): ProsePiece => ({ code: text });
export const strong = (text: string): ProsePiece => ({ strong: text });

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const labels = (items: Iterable<{ label: string }>): string[] => [...items].map(({ label }) => label);

/** Someone's help text, ended as a sentence. */
export function sentence(text: string | null | undefined): string | null {
  const trimmed = text?.trim();
  return trimmed ? (/[\p{L}\p{N})]$/u.test(trimmed) ? `${trimmed}.` : trimmed) : null;
}

export const heading = (text: string): HandbookBlock => ({ kind: 'heading', text });

/* These give no block where there is nothing to put in it. */

export function paragraph(...sentences: Filling[]): HandbookBlock[] {
  const text = joined(sentences, ' ');
  return text.length > 0 ? [{ kind: 'paragraph', text }] : [];
}

export function list(items: HandbookItem[]): HandbookBlock[] {
  return items.length > 0 ? [{ kind: 'list', items }] : [];
}

export function table(title: string, head: string[], rows: Filling[][]): HandbookBlock[] {
  const cells = rows.map((row) => row.map((cell) => prose`${cell}`));
  return rows.length > 0 ? [{ kind: 'table', title, head, rows: cells }] : [];
}

export function under(title: string, blocks: HandbookBlock[]): HandbookBlock[] {
  return blocks.length > 0 ? [heading(title), ...blocks] : [];
}

export function orElse(blocks: HandbookBlock[], none: string): HandbookBlock[] {
  return blocks.length > 0 ? blocks : paragraph(none);
}
