import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { VERSION } from '../../package-root.ts';
import { DEFINITION_TOOLS } from './definition-tools.ts';
import { instructionsFor } from './descriptions.ts';
import type { Agent, ToolResult } from './tool.ts';
import { RECORD_TOOLS } from './tools.ts';

const jsonSchemaValidator = new AjvJsonSchemaValidator();

const resultOf = ({ value, refused }: ToolResult): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(value) }],
  structuredContent: { ...value },
  isError: refused,
});

/** Answers one message. Nothing is kept between two, so any server of many can take the next. */
export async function answer(request: Request, message: unknown, agent: Agent): Promise<Response> {
  const server = new McpServer(
    { name: 'ninefold', title: agent.app.name, version: VERSION },
    { instructions: instructionsFor(agent), jsonSchemaValidator },
  );
  for (const { name, description, input, annotations, isFor, run } of [
    ...RECORD_TOOLS,
    ...DEFINITION_TOOLS,
  ]) {
    if (isFor && !isFor(agent)) continue;
    server.registerTool(name, { description, inputSchema: input, annotations }, async (given) =>
      resultOf(await run(given, agent)),
    );
  }
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    return await transport.handleRequest(request, { parsedBody: message });
  } finally {
    await server.close();
  }
}
