import type { ReactNode } from 'react';
import type { Prose as Pieces } from '../../../core/protocol/handbook.ts';

export function Prose({ text }: { text: Pieces }): ReactNode {
  return text.map((piece, index) => {
    if (typeof piece === 'string') return piece;
    return 'code' in piece ? (
      <code key={index}>{piece.code}</code>
    ) : (
      <strong key={index}>{piece.strong}</strong>
    );
  });
}
