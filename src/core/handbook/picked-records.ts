import { allNodes, type Expression } from '../expression/expression.ts';

/** The entity of each record that these conditions name by its id. */
export function pickedRecords(...conditions: (Expression | null)[]): Map<string, string> {
  const comparisons = conditions
    .flatMap((condition) => (condition ? allNodes(condition) : []))
    .filter(({ kind }) => kind === 'equal' || kind === 'one_of');
  return new Map(
    comparisons.flatMap(({ operands }) => {
      const record = (operands as Expression[])
        .map(({ type }) => type)
        .find((type) => type.kind === 'record');
      return (operands as Expression[]).flatMap((operand): [string, string][] =>
        record && operand.kind === 'literal' && typeof operand.value === 'string'
          ? [[operand.value, record.entity.name]]
          : [],
      );
    }),
  );
}

const POSSIBLE_ID = /\p{QMark}?((?=[\w-]*\d)[\w-]{20,64})\p{QMark}?/gu;

/** Under these keys of a handbook or a plan stands what programs read. */
const NOT_PROSE = new Set(['code', 'id', 'value', 'subject', 'rule', 'advice']);

/** The sentences of a handbook or a plan, with other words in place of the ids of records. A title keeps its quotes. */
export function withIdsReplaced<Data>(
  data: Data,
  wordsFor: (id: string) => string | null | undefined,
  as: 'title' | 'words' = 'title',
): Data {
  function replace(quoted: string, id: string): string {
    const words = wordsFor(id);
    return !words ? quoted : as === 'title' ? quoted.replace(id, () => words) : words;
  }
  return JSON.parse(JSON.stringify(data), (key, value: unknown) =>
    typeof value === 'string' && !NOT_PROSE.has(key) ? value.replace(POSSIBLE_ID, replace) : value,
  ) as Data;
}
