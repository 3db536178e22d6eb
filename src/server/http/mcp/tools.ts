import { z } from 'zod';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import { AggregateQuery, ListQuery, WriteQuery } from '../../../core/protocol/records.ts';
import { suggest } from '../../../core/suggest.ts';
import { describeEntity, describeOverview, FILTER_GUIDE, VALUES_GUIDE } from './descriptions.ts';
import {
  ADDS,
  CHANGES,
  outcomeOf,
  read,
  READS,
  tool,
  type Agent,
  type ApiCall,
  type Tool,
  type ToolResult,
} from './tool.ts';

const mayAny =
  (verb: keyof EntityView['can']) =>
  ({ app }: Agent) =>
    app.entities.some((entity) => entity.can[verb]);

/** These values become segments of a URL path, so they must not be able to escape from it. */
const word = (description: string): z.ZodString =>
  z
    .string()
    .regex(/^[\w-]{1,200}$/)
    .describe(description);
const optional = <T extends z.ZodType>(
  type: T,
  { description = '' }: { description?: string },
): z.ZodOptional<T> => type.describe(description).optional();

const [LIST, AGGREGATE, WRITE] = [ListQuery.shape, AggregateQuery.shape, WriteQuery.shape];
const NAMES = z.array(z.string());
const SCALAR = z.union([z.string(), z.number(), z.boolean()]);
const VALUES = z.record(z.string(), z.unknown());
const ENTITY = { entity: word("An entity's name, from describe_app.") };
const RECORD = { ...ENTITY, id: word("The record's id.") };
const CRITERIA = {
  filter: optional(z.string(), { description: FILTER_GUIDE }),
  search: optional(z.string(), LIST.search),
};
const SHAPE = {
  fields: optional(NAMES, LIST.fields),
  expand: optional(NAMES, LIST.expand),
  titles: optional(z.boolean(), LIST.titles),
};
const PAGE = { limit: optional(z.int().min(1), LIST.limit), after: optional(z.string(), LIST.after) };
const WRITING = {
  dry_run: optional(z.boolean(), WRITE.dry_run),
  confirm: optional(z.boolean(), WRITE.confirm),
  idempotency_key: optional(z.string().regex(/^[!-~]{1,255}$/), {
    description: 'A repeat with the same key is answered as the first was, and does nothing.',
  }),
};
const CHANGING = {
  ...WRITING,
  version: optional(z.int().min(1), {
    description: 'The version that you read. The write is refused if the record has changed since.',
  }),
};

async function write(
  { call }: Agent,
  request: Pick<ApiCall, 'method' | 'path' | 'body'>,
  { dry_run, confirm, idempotency_key, version }: z.output<z.ZodObject<typeof CHANGING>>,
): Promise<ToolResult> {
  const headers = { 'idempotency-key': idempotency_key, 'if-match': version?.toString() };
  const outcome = await outcomeOf(await call({ ...request, query: { dry_run, confirm }, headers }));
  // A bare record would read as if it had been saved.
  return dry_run && !outcome.refused
    ? { ...outcome, value: { dry_run, would_give: outcome.value } }
    : outcome;
}

const pathOf = ({ entity, id }: { entity: string; id: string }): string => `/records/${entity}/${id}`;

export const RECORD_TOOLS: Tool[] = [
  tool({
    name: 'describe_app',
    description:
      'Who you act as, and the entities, actions and named queries that you may use. Call this first.',
    input: z.strictObject({}),
    annotations: READS,
    run: (_, agent) => ({ value: describeOverview(agent), refused: false }),
  }),
  tool({
    name: 'describe_entity',
    description:
      "An entity's fields with their types and allowed values, its lists, and its actions with their inputs.",
    input: z.strictObject(ENTITY),
    annotations: READS,
    run({ entity: name }, { app }) {
      const entity = app.entities.find((candidate) => candidate.name === name);
      if (entity) return { value: describeEntity(entity), refused: false };
      const hint = suggest(
        name,
        app.entities.map((other) => other.name),
      );
      const detail = `There is no entity "${name}". ${hint ?? ''}`.trim();
      return { value: { code: 'NOT_FOUND', detail }, refused: true };
    },
  }),
  tool({
    name: 'list_records',
    description:
      'A page of records as {items, next}. Unless next is null, give it as after for more. For figures, use aggregate_records.',
    input: z.strictObject({
      ...ENTITY,
      ...CRITERIA,
      sort: optional(NAMES, LIST.sort),
      ...SHAPE,
      ...PAGE,
      count: optional(z.boolean(), LIST.count),
    }),
    annotations: READS,
    run: ({ entity, ...query }, agent) => read(agent, `/records/${entity}`, query),
  }),
  tool({
    name: 'get_record',
    description: 'One record, with its lines.',
    input: z.strictObject({ ...RECORD, ...SHAPE }),
    annotations: READS,
    run: ({ entity, id, ...query }, agent) => read(agent, pathOf({ entity, id }), query),
  }),
  tool({
    name: 'get_history',
    description: 'Who changed a record, when, and from which values to which.',
    input: z.strictObject({ ...RECORD, ...PAGE }),
    annotations: READS,
    run: ({ entity, id, ...query }, agent) => read(agent, `${pathOf({ entity, id })}/history`, query),
  }),
  tool({
    name: 'get_permissions',
    description:
      'Which fields of a record you can change now, which actions you can run on it, and why one is blocked.',
    input: z.strictObject(RECORD),
    annotations: READS,
    run: (record, agent) => read(agent, `${pathOf(record)}/permissions`),
  }),
  tool({
    name: 'get_action_defaults',
    description:
      "What an action's inputs start with on a record. For an input that is a table, tables has its rows.",
    input: z.strictObject({ ...RECORD, action: word("The action's name, from describe_entity.") }),
    annotations: READS,
    isFor: ({ app }) =>
      app.entities.some(({ actions }) => actions.some(({ input }) => input.some(({ columns }) => columns))),
    run: ({ entity, id, action }, agent) => read(agent, `/defaults/${entity}`, { action, record: id }),
  }),
  tool({
    name: 'aggregate_records',
    description: 'Counts and exact totals over all matching records, as {groups: [{key, count, sum, …}]}.',
    input: z.strictObject({
      ...ENTITY,
      ...CRITERIA,
      group: optional(NAMES, {
        description: "Fields or expressions to group by, such as start_of(due, 'month').",
      }),
      sum: optional(NAMES, AGGREGATE.sum),
      avg: optional(NAMES, AGGREGATE.avg),
      min: optional(NAMES, AGGREGATE.min),
      max: optional(NAMES, AGGREGATE.max),
    }),
    annotations: READS,
    run: ({ entity, ...query }, agent) => read(agent, `/aggregate/${entity}`, query),
  }),
  tool({
    name: 'run_query',
    description: 'Answers one of the named queries that describe_app lists.',
    input: z.strictObject({
      name: word("The query's name."),
      input: optional(z.record(z.string(), z.union([SCALAR, z.array(SCALAR), z.null()])), {
        description: 'Its inputs by name.',
      }),
    }),
    annotations: READS,
    isFor: ({ app }) => app.calls.length > 0,
    run: ({ name, input }, agent) => read(agent, `/calls/${name}`, input),
  }),
  tool({
    name: 'create_record',
    description: 'Creates a record, with its lines, and gives it back.',
    input: z.strictObject({ ...ENTITY, values: VALUES.describe(VALUES_GUIDE), ...WRITING }),
    annotations: ADDS,
    isFor: mayAny('create'),
    run: (given, agent) =>
      write(agent, { method: 'POST', path: `/records/${given.entity}`, body: given.values }, given),
  }),
  tool({
    name: 'update_record',
    description:
      'Changes the given fields. A list of lines replaces them all: one with an id is changed, one without is added, and one left out is removed.',
    input: z.strictObject({ ...RECORD, values: VALUES.describe(VALUES_GUIDE), ...CHANGING }),
    annotations: CHANGES,
    isFor: mayAny('update'),
    run: (given, agent) => write(agent, { method: 'PATCH', path: pathOf(given), body: given.values }, given),
  }),
  tool({
    name: 'run_action',
    description:
      "Runs one of a record's actions, such as submit or approve, and gives the record back. It may send mail or call other systems.",
    input: z.strictObject({
      ...RECORD,
      action: word("The action's name, from describe_entity."),
      input: optional(VALUES, { description: "The action's inputs by name." }),
      ...CHANGING,
    }),
    annotations: CHANGES,
    isFor: ({ app }) => app.entities.some((entity) => entity.actions.length > 0),
    run: (given, agent) =>
      write(
        agent,
        { method: 'POST', path: `${pathOf(given)}/actions/${given.action}`, body: given.input },
        given,
      ),
  }),
  tool({
    name: 'delete_record',
    description: 'Moves a record to the trash.',
    input: z.strictObject({ ...RECORD, ...CHANGING }),
    annotations: CHANGES,
    isFor: mayAny('delete'),
    run: (given, agent) => write(agent, { method: 'DELETE', path: pathOf(given) }, given),
  }),
  tool({
    name: 'restore_record',
    description: 'Brings a record back from the trash.',
    input: z.strictObject({ ...RECORD, ...WRITING }),
    annotations: ADDS,
    isFor: mayAny('delete'),
    run: (given, agent) => write(agent, { method: 'POST', path: `${pathOf(given)}/restore` }, given),
  }),
];
