import { isPair, visit, type ParsedNode } from 'yaml';
import { editingMessages } from '../messages/topics.ts';
import { refuse, type Splice } from './splices.ts';
import { inline } from './write-yaml.ts';
import { parse, textOf } from './yaml-nodes.ts';

/** A place where a word is written. Only the loader can tell whether it refers to what is being renamed. */
export interface Occurrence {
  start: number;
  end: number;
  /** The whole of a key or value, or a part of an expression, message or path. */
  whole: boolean;
  /** Where the key or value that holds it starts and ends. */
  within: [start: number, end: number];
  /** Where the list starts that it is an item of. */
  list: number | undefined;
  inConstant: boolean;
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/**
 * Finds a name where it stands by itself in an expression, or a choice's value where it stands in quotes.
 * Comments are skipped.
 */
export function occurrencesOf(source: string, word: string, as: 'name' | 'value'): Occurrence[] {
  const pattern = as === 'name' ? `(?<!\\w)${word}(?!\\w)` : `(?<=['"])${escaped(word)}(?=\\\\?['"])`;
  const mentions: Occurrence[] = [];
  visit(parse(source), {
    Scalar(key, node, ancestors) {
      const [start, end] = node.range!;
      const parent = ancestors.at(-1) as ParsedNode;
      const section = ancestors.find((ancestor) => isPair(ancestor));
      const common = {
        within: [start, end] as Occurrence['within'],
        list: typeof key === 'number' ? parent.range[0] : undefined,
        inConstant: key !== 'key' && textOf(section?.key) === 'constants',
      };
      const isFolded = node.type === 'BLOCK_FOLDED' || node.type === 'BLOCK_LITERAL';
      if (!isFolded && textOf(node) === word) mentions.push({ ...common, start, end, whole: true });
      else if (key !== 'key') {
        // The first line of a folded value holds only its sign, and perhaps a comment.
        const body = isFolded ? source.indexOf('\n', start) : start;
        for (const { index } of source.slice(body, end).matchAll(new RegExp(pattern, 'g')))
          mentions.push({ ...common, start: body + index, end: body + index + word.length, whole: false });
      }
    },
  });
  return mentions;
}

/** Replaces the occurrence with another word, keeping its quotes. */
export function reworded(source: string, { start, end, whole }: Occurrence, word: string): Splice {
  if (!whole) {
    if (/['"\\:#,[\]{}\p{C}]/u.test(word)) refuse(editingMessages().plainValue);
    return { start, end, text: word };
  }
  const quote = source[start];
  if (quote === "'") return { start, end, text: `'${word.replaceAll("'", "''")}'` };
  return { start, end, text: quote === '"' ? JSON.stringify(word) : inline(word) };
}
