export const reference = {
  reference: {
    title: 'API reference',
    introduction:
      'These are the calls that you may make. A program sends your API token, and can then do just what you can.',
    makeToken: 'Make a token',
    agents: 'Agents use the same token, over MCP at',
    parameters: 'Parameters',
    places: { path: 'in the path', query: 'in the query', header: 'as a header' },
    required: 'required',
    body: 'Body',
    reply: (status: string): string => `Reply ${status}`,
    fieldsOf: (name: string): string => `Fields of ${name}`,
    send: 'Try it',
    nothing: 'No call matches',
    refusals: 'Refusals',
    refusalsHint: 'A call that is refused changes nothing, and answers with these fields.',
  },
};
