import type { Entity } from '../../../core/definition/model.ts';
import { self } from '../../../core/expression/build.ts';
import { Overflow } from '../../../core/expression/values.ts';
import { orOverflow } from '../../db/entities/impact-counts.ts';
import type { ImpactAnalysis } from './impact-analysis.ts';

/** The id of the first record for which the calculation overflows, found by halving. */
export async function firstOverflowing(
  analysis: ImpactAnalysis,
  entity: Entity,
  calculate: (ids: string[]) => Promise<unknown>,
): Promise<string[]> {
  const overflows = async (ids: string[]): Promise<boolean> =>
    (await orOverflow(analysis.connection, () => calculate(ids))) instanceof Overflow;
  for await (const page of analysis.pages({ entity, fields: [], extras: [self(entity)] })) {
    let ids = page.map(({ extras }) => extras[0] as string);
    if (!(await overflows(ids))) continue;
    while (ids.length > 1) {
      const half = ids.slice(0, ids.length / 2);
      ids = (await overflows(half)) ? half : ids.slice(half.length);
    }
    return (await overflows(ids)) ? ids : [];
  }
  return [];
}
