import { z } from 'zod';
import { int, listOf, string, typedText } from './common.ts';
import { AppliedEdit, ApplyRequest } from './definition.ts';
import { defineRoutes } from './route.ts';

export const ProposalRequest = z.strictObject({
  summary: typedText(500)
    .min(1)
    .describe("What the change is for, in a sentence or two that the app's owner understands."),
  revision: z.int().min(1).describe('The revision from which the change was made.'),
  source: string.describe('The whole of the new app.yaml.'),
});
export type ProposalRequest = z.infer<typeof ProposalRequest>;

/** A change to the definition that waits for an admin. */
const ChangeProposal = z
  .object({
    id: string,
    /** The name of the admin who made it, or whose agent did. */
    author: string,
    proposed_at: string,
    summary: string,
    revision: int,
  })
  .meta({ id: 'ChangeProposal' });
export type ChangeProposal = z.infer<typeof ChangeProposal>;

/** `base` is the text of its revision. */
const ProposedText = ChangeProposal.extend({ source: string, base: string });
export type ProposedText = z.infer<typeof ProposedText>;

const access = { admin: 'see and change the definition' };

export const proposalRoutes = defineRoutes('Definition', {
  'POST /definition/proposals': {
    access,
    id: 'proposeChange',
    summary: 'Propose a change, for a person to apply',
    body: ProposalRequest,
    reply: ChangeProposal,
    status: 201,
  },
  'GET /definition/proposals': {
    access,
    id: 'listProposals',
    summary: 'List the proposals that wait, oldest first',
    reply: listOf(ChangeProposal),
  },
  'GET /definition/proposals/:id': {
    access,
    id: 'getProposal',
    summary: 'Get a proposal with its text',
    reply: ProposedText,
  },
  'POST /definition/proposals/:id/apply': {
    access,
    id: 'applyProposal',
    summary: 'Apply a proposal, from a browser and never with a token',
    idempotent: true,
    body: ApplyRequest,
    reply: AppliedEdit,
  },
  'DELETE /definition/proposals/:id': { access, id: 'declineProposal', summary: 'Decline a proposal' },
});
