/* The tools with which an admin's agent drafts a change. None of them applies one. */
import { z } from 'zod';
import { ADMIN } from '../../../core/definition/names.ts';
import type { DefinitionFile } from '../../../core/protocol/definition.ts';
import { ProposalRequest } from '../../../core/protocol/proposals.ts';
import { FORMAT_REFERENCE } from './format-reference.ts';
import { ADDS, outcomeOf, read, READS, tool, type Agent, type Tool, type ToolResult } from './tool.ts';

const isFor = ({ me }: Agent): boolean => me.roles.includes(ADMIN);

const DRAFT = {
  revision: ProposalRequest.shape.revision.describe('The revision that get_definition gave.'),
  replacements: z
    .array(z.strictObject({ old: z.string().min(1), new: z.string() }))
    .min(1)
    .max(200)
    .optional()
    .describe("Changes to that revision's text, made in order. Each old must stand in it exactly once."),
  source: z.string().optional().describe('In place of replacements, the whole of the new app.yaml.'),
};

const refused = (detail: string): ToolResult => ({ value: { code: 'BAD_REQUEST', detail }, refused: true });

/** The draft's whole text, or why there is none. */
async function textOf(
  { revision, replacements, source }: z.output<z.ZodObject<typeof DRAFT>>,
  agent: Agent,
): Promise<string | ToolResult> {
  if ((source === undefined) === (replacements === undefined))
    return refused('Give either replacements or source.');
  if (source !== undefined) return source;
  const base = await read(agent, `/definition/revisions/${revision}`);
  if (base.refused) return base;
  let { source: text } = base.value as { source: string };
  for (const [index, { old, new: fresh }] of replacements!.entries()) {
    const pieces = text.split(old);
    if (pieces.length !== 2)
      return refused(
        `The old of replacement ${index + 1} stands in the text ${pieces.length - 1} times, and not once.`,
      );
    text = pieces.join(fresh);
  }
  return text;
}

export const DEFINITION_TOOLS: Tool[] = [
  tool({
    name: 'get_definition',
    description:
      "The text of app.yaml as it is applied, its revision, and the proposals that wait. This one file states the app's tables, rules, workflows, roles and screens.",
    input: z.strictObject({}),
    annotations: READS,
    isFor,
    async run(_, agent) {
      const [file, waiting] = [await read(agent, '/definition'), await read(agent, '/definition/proposals')];
      if (file.refused || waiting.refused) return file.refused ? file : waiting;
      const { revision, applied } = file.value as DefinitionFile;
      const { items } = waiting.value as { items: object[] };
      return { value: { revision, source: applied, proposals: items }, refused: false };
    },
  }),
  tool({
    name: 'get_format_reference',
    description:
      'A page of the reference for app.yaml. Read format before you draft, and changes before you rename, convert or remove anything.',
    input: z.strictObject({ topic: z.enum(Object.keys(FORMAT_REFERENCE)).default('format') }),
    annotations: READS,
    isFor,
    run: ({ topic }) => ({ value: { topic, text: FORMAT_REFERENCE[topic] }, refused: false }),
  }),
  tool({
    name: 'check_draft',
    description:
      "A draft's faults and warnings with their lines and, if it has no faults, its plan: what it would do to the records and to people's access. It changes nothing.",
    input: z.strictObject(DRAFT),
    annotations: READS,
    isFor,
    async run(draft, agent) {
      const source = await textOf(draft, agent);
      if (typeof source !== 'string') return source;
      return outcomeOf(await agent.call({ method: 'POST', path: '/definition/check', body: { source } }));
    },
  }),
  tool({
    name: 'propose_change',
    description:
      "Puts a draft in the admins' inbox, where a person sees its plan and applies or declines it. The app does not change until then, so tell the person to look there. Check the draft first.",
    input: z.strictObject({ summary: ProposalRequest.shape.summary, ...DRAFT }),
    annotations: ADDS,
    isFor,
    async run({ summary, ...draft }, agent) {
      const source = await textOf(draft, agent);
      if (typeof source !== 'string') return source;
      const body = { summary, revision: draft.revision, source };
      return outcomeOf(await agent.call({ method: 'POST', path: '/definition/proposals', body }));
    },
  }),
];
