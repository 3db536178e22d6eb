/** Takes the faulty piece out of a condition or a message, and leaves the rest as it is written. */
import { TEMPLATE_PIECE } from '../expression/template.ts';

/** What is left of a condition: its text, or the answer that it now always gives. */
export type Remainder = string | boolean;

const LITERAL = String.raw`'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"`;
const TOKEN = new RegExp(String.raw`${LITERAL}|&&|\|\||[()[\]?]`, 'g');
const PATH = String.raw`[a-z][\w.]*`;
const COMPARISON = new RegExp(
  String.raw`(?<=(?:^|[(,?:]|&&|\|\|)\s*)` +
    String.raw`(?:${PATH}\s*(?<sign>[=!]=)\s*(?:${LITERAL})|(?:${LITERAL})\s+in\s+(?<list>${PATH})|${PATH}\s+in\s+\[[^\]]*\])` +
    String.raw`(?=\s*(?:$|[),?:]|&&|\|\|))`,
  'g',
);

/** The operators and brackets that no bracket encloses. */
function outerTokens(text: string): RegExpExecArray[] {
  let depth = 0;
  return [...text.matchAll(TOKEN)].filter(([token]) =>
    token === '(' || token === '['
      ? depth++ === 0
      : token === ')' || token === ']'
        ? --depth === 0
        : depth === 0,
  );
}

/** The condition without its constants. The comparison that holds the position `at` counts as `answer`, or under a `!` as the opposite. */
function fold(
  given: string,
  at: number,
  answer: boolean,
  onFound?: (comparison: string, answer: boolean) => void,
): Remainder {
  const text = given.trim();
  const position = at - (given.length - given.trimStart().length);
  const tokens = outerTokens(text);
  const has = (wanted: string): boolean => tokens.some(([token]) => token === wanted);
  const operator = has('?') ? undefined : ['||', '&&'].find(has);
  if (operator) {
    const cuts = [
      -2,
      ...tokens.filter(([token]) => token === operator).map(({ index }) => index),
      text.length,
    ];
    const operands = cuts
      .slice(1)
      .map((end, index) =>
        fold(text.slice(cuts[index]! + 2, end), position - cuts[index]! - 2, answer, onFound),
      );
    const decisive = operator === '||';
    const open = operands.filter((operand) => typeof operand === 'string');
    return operands.includes(decisive) ? decisive : open.length > 0 ? open.join(` ${operator} `) : !decisive;
  }
  const opening = /^!?\(/.exec(text)?.[0];
  if (opening && tokens[1]?.index === text.length - 1) {
    const negates = opening !== '(';
    const inner = fold(
      text.slice(opening.length, -1),
      position - opening.length,
      answer !== negates,
      onFound,
    );
    return typeof inner === 'string' ? `${opening}${inner})` : inner !== negates;
  }
  if (text === 'true' || text === 'false') return text === 'true';
  if (position < 0 || position >= text.length) return text;
  onFound?.(text, answer);
  return answer;
}

export type Direction = 'narrow' | 'loosen';

/** With `narrow`, what is left holds for no more records than the condition did, and with `loosen` for no fewer. */
export const withoutComparison = (text: string, at: number, direction: Direction): Remainder =>
  fold(text, at, direction === 'loosen');

/** A name that is a whole clause of a condition, perhaps behind links: `is_late`, `!order.is_late`. */
export interface NamedClause {
  /** What stands before the name, with its dots. */
  links: string;
  name: string;
  /** Where the name starts. */
  start: number;
  /** Whether the condition holds for fewer records as the name holds for more. */
  isDenied: boolean;
}

export function namedClauseAt(text: string, at: number): NamedClause | undefined {
  let clause: NamedClause | undefined;
  fold(text, at, true, (comparison, answer) => {
    const [, not, links, name] = /^(!?)\s*((?:\w+\.)*)(\w+)$/.exec(comparison) ?? [];
    if (!name) return;
    const start = text.lastIndexOf(comparison, at) + comparison.length - name.length;
    clause = { links: links!, name, start, isDenied: answer === (not === '!') };
  });
  return clause;
}

/** For a choice's value that no record has any more: the expression that means the same without it, if one can be told. */
export function withoutValue(text: string, at: number, value: string): Remainder | undefined {
  const holds = ({ 0: found, index }: RegExpExecArray): boolean => index <= at && at < index + found.length;
  const comparison = [...text.matchAll(COMPARISON)].find(holds);
  // People who lose a role must not gain what was kept from that role.
  if (!comparison || /\broles$/.test(comparison.groups!.list ?? '')) return undefined;
  const { 0: found, index, groups } = comparison;
  const literals = found.match(new RegExp(LITERAL, 'g')) ?? [];
  const others = literals.filter((literal) => literal.slice(1, -1).replace(/\\(.)/g, '$1') !== value);
  const isPlainList = /\[[\s,]*\]$/.test(found.replace(new RegExp(LITERAL, 'g'), ''));
  if (others.length === literals.length || (found.endsWith(']') && !isPlainList)) return undefined;
  const rest =
    others.length > 0
      ? `${found.slice(0, found.indexOf('['))}[${others.join(', ')}]`
      : String(groups!.sign === '!=');
  return fold(text.slice(0, index) + rest + text.slice(index + found.length), -1, false);
}

/** The message with a gap in place of the `{…}` that holds the position. */
export function withoutPlaceholder(text: string, at: number): string | undefined {
  const piece = [...text.matchAll(TEMPLATE_PIECE)].findLast(({ index }) => index <= at);
  if (!piece || !/^\{[^{]/.test(piece[0])) return undefined;
  return `${text.slice(0, piece.index)}…${text.slice(piece.index + piece[0].length)}`;
}
