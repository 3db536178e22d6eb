import { allNodes, type Expression } from '../../../core/expression/expression.ts';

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
