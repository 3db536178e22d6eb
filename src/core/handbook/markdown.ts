import type {
  HandbookBlock,
  Diagram,
  Handbook,
  HandbookItem,
  ProsePiece,
  Prose,
} from '../protocol/handbook.ts';

/** Puts the text on one line, and removes control characters that a terminal would interpret. */
const flattened = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ');

/** Also keeps addresses from turning into links. */
function escaped(text: string): string {
  return flattened(text).replace(/[\\`*_[\]<>|~&$#@]|:(?=\/\/)|(?<=www)\./gi, '\\$&');
}

function pieceOf(piece: ProsePiece, inTable: boolean): string {
  if (typeof piece === 'string') return escaped(piece);
  if ('strong' in piece) return `**${escaped(piece.strong).trim()}**`;
  const text = flattened(piece.code);
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const padding = fence.length > 1 || text === '' ? ' ' : '';
  // A table is split into cells before code is read.
  return fence + padding + (inTable ? text.replaceAll('|', '\\|') : text) + padding + fence;
}

function lineOf(text: Prose, inTable = false): string {
  const line = text.map((piece) => pieceOf(piece, inTable)).join('');
  return inTable ? line.trim() : line.trim().replace(/^[-+=]|(?<=^\d+)[.)]/, '\\$&');
}

function listOf(items: HandbookItem[], indent = ''): string[] {
  return items.flatMap((item) => [
    `${indent}- ${lineOf(item.text)}`,
    ...listOf(item.items ?? [], `${indent}  `),
  ]);
}

/** Mermaid reads `#59;` as a character, and much else as syntax, even `direction TB` within a label. */
function mermaidText(text: string): string {
  const special = /[^\p{L}\p{M}\p{N} ,]|(?<=direction) /giu;
  return (
    flattened(text)
      .replace(special, (mark) => `#${mark.codePointAt(0)};`)
      .trim() || '#32;'
  );
}

function mermaidOf({ kind, nodes, edges }: Diagram): string[] {
  if (kind === 'states') {
    return [
      'stateDiagram-v2',
      ...nodes.map((label, index) => `  state "${mermaidText(label)}" as n${index}`),
      '  [*] --> n0',
      ...edges.map(({ from, to, label }) => `  n${from} --> n${to}: ${mermaidText(label)}`),
    ];
  }
  return [
    'flowchart LR',
    ...nodes.map((label, index) => `  n${index}["${mermaidText(label)}"]`),
    ...edges.map(({ from, to, label }) => `  n${from} -->${label && `|"${mermaidText(label)}"|`} n${to}`),
  ];
}

function linesOf(block: HandbookBlock): string[] {
  switch (block.kind) {
    case 'heading':
      return [`### ${escaped(block.text)}`];
    case 'paragraph':
      return [lineOf(block.text)];
    case 'list':
      return listOf(block.items);
    case 'table': {
      const rows = block.rows.map((row) => row.map((cell) => lineOf(cell, true)));
      return [block.head.map(escaped), block.head.map(() => '---'), ...rows].map(
        (row) => `| ${row.join(' | ')} |`,
      );
    }
    case 'relationships':
    case 'states':
      return [lineOf([`${block.title}:`]), '', '```mermaid', ...mermaidOf(block), '```'];
  }
}

export function toMarkdown({ title, chapters }: Handbook): string {
  const parts = chapters.flatMap((chapter) => [
    `## ${chapter.title}`,
    ...chapter.blocks.map((block) => linesOf(block).join('\n')),
  ]);
  return [`# ${escaped(title)}`, ...parts].join('\n\n');
}
