import type { ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import type { z } from 'zod';
import type { describeApp } from '../../../core/access/app-view.ts';
import type { Me } from '../../../core/protocol/app-view.ts';

type Scalar = string | number | boolean;

export interface ApiCall {
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  path: string;
  query?: Record<string, Scalar | Scalar[] | null | undefined>;
  body?: object;
  headers?: Record<string, string | undefined>;
}

export type CallApi = (call: ApiCall) => Promise<Response>;

export interface Agent {
  app: ReturnType<typeof describeApp>;
  me: Me;
  call: CallApi;
}

export interface ToolResult {
  value: object;
  refused: boolean;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  annotations: ToolAnnotations;
  /** Whether the tool is listed for this agent. The API still checks access on each call. */
  isFor?: (agent: Agent) => boolean;
  run: (given: z.output<Input>, agent: Agent) => Promise<ToolResult> | ToolResult;
}

export const tool = <Input extends z.ZodObject>(definition: Tool<Input>): Tool => definition;

export const READS = { readOnlyHint: true, openWorldHint: false };
export const ADDS = { readOnlyHint: false, destructiveHint: false };
export const CHANGES = { readOnlyHint: false, destructiveHint: true };

export async function outcomeOf(reply: Response): Promise<ToolResult> {
  return {
    value: reply.status === 204 ? { deleted: true } : ((await reply.json()) as object),
    refused: !reply.ok,
  };
}

export async function read({ call }: Agent, path: string, query?: ApiCall['query']): Promise<ToolResult> {
  return outcomeOf(await call({ method: 'GET', path, query }));
}
