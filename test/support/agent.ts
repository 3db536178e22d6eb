import { Client as McpClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect } from 'vitest';
import { outcome, type Client } from './client.ts';

/** The MCP SDK's client, with this client's token. */
export async function agentFor({ url, headers }: Client) {
  const client = new McpClient({ name: 'test', version: '1' });
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${url}/api/mcp`), { requestInit: { headers } }),
  );
  const call = async (name: string, given = {}) => {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: given });
    return { refused: isError === true, text: content![0].text, value: structuredContent! };
  };
  return {
    client,
    call,
    tools: async () => (await client.listTools()).tools.map(({ name }) => name),
    async done(name: string, given = {}) {
      const { refused, text } = await call(name, given);
      expect(refused, text).toBe(false);
      return JSON.parse(text);
    },
    async refusal(name: string, given = {}) {
      const { refused, text } = await call(name, given);
      expect(refused, text).toBe(true);
      const body = JSON.parse(text);
      return outcome({ status: body.status, body } as never);
    },
  };
}
