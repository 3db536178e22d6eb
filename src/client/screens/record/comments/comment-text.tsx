import type { ReactNode } from 'react';
import classes from './comments.module.css';
import { segmentsOf, type Mention } from './mentions.ts';

/** A text as it was written, with its mentions marked and its web addresses linked. */
export function CommentText({ text: whole, mentions }: { text: string; mentions: Mention[] }): ReactNode {
  return (
    <p className={classes.text}>
      {segmentsOf(whole, mentions).map(({ kind, text }, index) => {
        if (kind === 'text') return text;
        if (kind === 'mention') return <b key={index}>{text}</b>;
        return (
          <a key={index} href={text} target="_blank" rel="noopener noreferrer">
            {text}
          </a>
        );
      })}
    </p>
  );
}
