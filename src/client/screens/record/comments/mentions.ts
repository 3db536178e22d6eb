import type { Comment } from '../../../../core/protocol/comments.ts';

export type Mention = Comment['mentions'][number];

/** The `@` and the start of a name, of two words at most, that end at the caret. An email address is none. */
export function mentionAt(text: string, caret: number): { from: number; typed: string } | null {
  const typed = /(?<![\w.+-])@((?:[^\s@]{1,40}(?: [^\s@]{0,40})?)?)$/u.exec(text.slice(0, caret))?.[1];
  return typed === undefined ? null : { from: caret - typed.length - 1, typed };
}

/** Whether one of the name's words starts with what is typed. */
export function nameMatches(name: string, typed: string): boolean {
  const words = (text: string): string => ` ${text.toLowerCase().replace(/[\s\p{P}]+/gu, ' ')}`;
  return words(name).includes(words(typed));
}

export interface CommentSegment {
  kind: 'text' | 'mention' | 'link';
  text: string;
}

const WEB_ADDRESS = /https?:\/\/[^\s<>"]*[^\s<>".,;:!?)\]']/.source;

/** A comment in pieces. Only a web address becomes a link, so that no text can choose a scheme. */
export function segmentsOf(text: string, mentions: Mention[]): CommentSegment[] {
  const names = mentions
    .map(({ name }) => `@${name}`)
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return text.split(new RegExp(`(${[...names, WEB_ADDRESS].join('|')})`)).map((piece, index) => {
    if (index % 2 === 0) return { kind: 'text', text: piece };
    return { kind: piece.startsWith('@') ? 'mention' : 'link', text: piece };
  });
}
