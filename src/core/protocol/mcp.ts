import { z } from 'zod';
import { boolean, int, JsonObject, string } from './common.ts';
import { defineRoutes } from './route.ts';

/** The Model Context Protocol defines these, and may add members. A notification gets 202 and no body. */
const McpReply = z.object({
  jsonrpc: z.literal('2.0'),
  id: z.union([string, z.number(), z.null()]),
  result: z
    .looseObject({
      protocolVersion: string.optional(),
      instructions: string.optional(),
      tools: z.array(z.looseObject({ name: string, description: string })).optional(),
      content: z.array(z.looseObject({ type: string, text: string })).optional(),
      isError: boolean.optional(),
    })
    .optional(),
  error: z.looseObject({ code: int, message: string }).optional(),
});

export const mcpRoutes = defineRoutes('General', {
  'POST /mcp': {
    access: 'token',
    id: 'mcp',
    summary: 'Send a message of the Model Context Protocol',
    body: JsonObject,
    media: { 'application/json': McpReply },
  },
});
