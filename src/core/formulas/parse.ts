/** Reads spreadsheet spelling. The parsers of workbooks do not fit: to them a space is an operator, and a comma no decimal mark. */
import { fault, type Span } from './faults.ts';
import { englishName, formulaOf, OPERATORS, TRUTHS, type Formula, type Notation } from './formula.ts';
import { hasDecimalComma, isName, isSign, type Token } from './tokens.ts';

/** As deep as a spreadsheet nests functions. */
const MOST_LEVELS = 64;

const spanning = (first: Span, last: Span, formula: Formula): Formula => ({
  ...formula,
  start: first.start,
  end: last.end,
});

/** Refuses the numbers that could be read in two ways, such as `1,000`. */
function requireClearNumbers(tokens: Token[], locale: string): void {
  const [comma, semicolon] = [',', ';'].map((sign) => tokens.find((token) => isSign(token, sign)));
  const numbers = tokens.filter(({ kind }) => kind === 'number');
  if (hasDecimalComma(locale)) {
    const grouped = numbers.find(({ value }) => /^[1-9]\d{0,2}\.\d{3}$/.test(value));
    if (grouped) fault('thousands', grouped);
    if (comma && numbers.some(({ value }) => value.includes(','))) fault('separators', comma);
    return;
  }
  for (const [index, after] of tokens.entries()) {
    const [before, between] = [tokens[index - 2], tokens[index - 1]];
    if (before?.kind !== 'number' || after.kind !== 'number' || !isSign(between, ',')) continue;
    if (after.start - before.end > 1) continue;
    const isOutside = !tokens.slice(0, index).some((token) => isSign(token, '('));
    const isGroup = /^0\d\d/.test(after.value) || (isOutside && /^\d{3}\b/.test(after.value));
    if (isGroup) fault('thousands', { start: before.start, end: after.end });
    if (semicolon || isOutside) fault('separators', between!);
  }
}

export function parseFormula(tokens: Token[], notation: Notation): Formula {
  requireClearNumbers(tokens, notation.locale);
  const last = tokens.at(-1)?.end ?? 0;
  const end = { start: last, end: last };
  let [index, depth] = [0, 0];
  const take = (...signs: string[]): Token | undefined =>
    isSign(tokens[index], ...signs) ? tokens[index++] : undefined;

  function unexpected(): never {
    const token = tokens[index] ?? fault('unfinished', end);
    const first = token.kind === 'word' ? englishName(notation, token.value.split(' ')[0]!) : '';
    if (first === 'AND' || first === 'OR') fault('infix', token, { name: first });
    const isExtra = isSign(token, ')') && depth === 0;
    return isExtra
      ? fault('extraBracket', token, { fix: { ...token, text: '' } })
      : fault('unexpected', token);
  }

  function inBrackets<Inner>(read: () => Inner): [Inner, Span] {
    if (++depth > MOST_LEVELS) fault('tooLong', end);
    const inner = read();
    if (index === tokens.length) fault('missingBracket', end, { fix: { ...end, text: ')'.repeat(depth) } });
    const close = take(')') ?? unexpected();
    depth--;
    return [inner, close];
  }

  function readArguments(): Formula[] {
    if (isSign(tokens[index], ')')) return [];
    const args: Formula[] = [];
    do {
      const isLeftOut = isSign(tokens[index], ',', ';', ')');
      args.push(isLeftOut ? spanning(tokens[index]!, tokens[index]!, formulaOf('text', '')) : readLevel(0));
    } while (take(',', ';'));
    return args;
  }

  function readLabel(): Formula {
    const token = tokens[index];
    if (!isName(token)) return unexpected();
    if (token.isOpen) fault('unclosedName', token);
    index++;
    return spanning(token, token, formulaOf('label', token.value));
  }

  function readPath(): Formula {
    const labels = [readLabel()];
    // `Lines[Amount]` is how a spreadsheet names a table's column.
    while (take('.') || (tokens[index]?.kind === 'label' && tokens[index]!.start === labels.at(-1)!.end))
      labels.push(readLabel());
    return formulaOf('path', '', ...labels);
  }

  function readValue(): Formula {
    const token = tokens[index] ?? unexpected();
    if (take('(')) {
      const [inner, close] = inBrackets(() => readLevel(0));
      return spanning(token, close, inner);
    }
    const name = token.kind === 'word' ? englishName(notation, token.value) : null;
    if (name !== null && isSign(tokens[index + 1], '(')) {
      index += 2;
      const [args, close] = inBrackets(readArguments);
      return spanning(token, close, formulaOf('call', name, ...args));
    }
    if (name !== null && TRUTHS.includes(name))
      return spanning(token, tokens[index++]!, formulaOf('call', name));
    if (token.kind === 'word' || token.kind === 'label') return readPath();
    if (token.kind === 'sign') return unexpected();
    if (token.isOpen) fault('unclosedText', token);
    index++;
    const value = token.kind === 'number' ? token.value.replace(',', '.') : token.value;
    return spanning(token, token, formulaOf(token.kind, value));
  }

  function readSigned(): Formula {
    const signs: Token[] = [];
    for (let sign; (sign = take('-', '+'));) if (sign.value === '-') signs.push(sign);
    return signs.reduceRight(
      (inner, sign) => spanning(sign, inner, formulaOf('operator', '-', inner)),
      readValue(),
    );
  }

  function readLevel(level: number): Formula {
    if (level === OPERATORS.length) return readSigned();
    let left = readLevel(level + 1);
    for (let sign; (sign = take(...OPERATORS[level]!));)
      left =
        sign.value === '%'
          ? spanning(left, sign, formulaOf('operator', '%', left))
          : formulaOf('operator', sign.value, left, readLevel(level + 1));
    return left;
  }

  const formula = readLevel(0);
  return index < tokens.length ? unexpected() : formula;
}
