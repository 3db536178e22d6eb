import type { reference as english } from '../en/reference.ts';

export const reference: typeof english = {
  reference: {
    title: 'API-Referenz',
    introduction:
      'Diese Aufrufe stehen Ihnen offen. Ein Programm sendet Ihr API-Token und darf dann genau das, was Sie dürfen.',
    makeToken: 'Token erstellen',
    agents: 'Agenten nutzen dasselbe Token, über MCP unter',
    parameters: 'Parameter',
    places: { path: 'im Pfad', query: 'in der Abfrage', header: 'als Header' },
    required: 'erforderlich',
    body: 'Inhalt',
    reply: (status) => `Antwort ${status}`,
    fieldsOf: (name) => `Felder von ${name}`,
    send: 'Ausprobieren',
    nothing: 'Kein Aufruf passt',
    refusals: 'Ablehnungen',
    refusalsHint: 'Ein abgelehnter Aufruf ändert nichts und antwortet mit diesen Feldern.',
  },
};
