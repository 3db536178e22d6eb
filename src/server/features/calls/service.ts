import type { Input } from '../../../core/definition/model.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { suggest } from '../../../core/suggest.ts';
import { readInputs } from '../../records/inputs.ts';
import { visibleSource } from '../../records/messages.ts';
import { fillJsonTemplate } from '../../records/json-template.ts';
import { UnitOfWork } from '../../records/unit-of-work.ts';
import { withinReply, type Reader } from '../../records/read/reader.ts';

/** Runs a named query with the caller's read access. `given` reads the caller's values for its inputs. */
export async function answerQuery(
  { caller, connection }: Reader,
  name: string,
  given: (inputs: Map<string, Input>) => Record<string, unknown>,
): Promise<Record<string, unknown>> {
  const { app, access, evalContext } = caller;
  const offered = [...app.queries.values()]
    .filter((query) => access.mayCall(query, !caller.isAnonymous))
    .map((query) => query.name);
  const query = app.queries.get(name);
  if (!query && !caller.isAnonymous)
    throw new Refusal(
      'NOT_FOUND',
      `There is no named query "${name.slice(0, 100)}". ${suggest(name, offered) ?? ''}`.trim(),
    );
  if (!query || !offered.includes(name)) throw caller.forbidden('You may not call this.');

  const unitOfWork = new UnitOfWork(caller, connection);
  const environment = { evalContext, source: visibleSource(unitOfWork), variables: {} };
  const { values, faults } = await readInputs(unitOfWork, query, given(query.input), environment, 'caller');
  if (faults.length > 0)
    throw new Refusal('BAD_REQUEST', faults.map(({ message }) => message).join(' '), faults);
  return withinReply(caller, await fillJsonTemplate(query.returns, { ...environment, variables: values }));
}
