const forbid = (name, from, to) => ({
  name,
  severity: 'error',
  from: { path: from, pathNot: '\\.test\\.ts$' },
  to: typeof to === 'string' ? { path: to } : to,
});

module.exports = {
  forbidden: [
    forbid('core-stands-alone', '^src/core/', '^src/(sheets|server|client|cli)/'),
    forbid('core-and-client-have-no-node', '^src/(core|client)/', { dependencyTypes: ['core'] }),
    forbid('sheets-use-core-only', '^src/sheets/', '^src/(server|client|cli)/'),
    forbid('client-uses-core-only', '^src/client/', '^src/(sheets|server|cli)/'),
    forbid('server-is-below-cli', '^src/server/', '^src/(client|cli)/'),
    forbid('db-is-the-bottom', '^src/server/db/', '^src/server/(records|features|http)/'),
    forbid('records-are-below-services', '^src/server/records/', '^src/server/(features|http)/'),
    forbid('services-are-below-http', '^src/server/services/', '^src/server/http/'),
    forbid('routes-and-commands-hold-no-database', '^src/(server/http|cli)/', '^src/server/db/'),
    forbid(
      'entity-tables-only-through-records',
      '^src/server/services/(?!migrate/|backup/)',
      '^src/server/db/(entities|compile)/',
    ),
    forbid('drivers-stay-in-db', '^src/(?!server/db/)', 'node_modules/(@types/)?(pg|better-sqlite3)/'),
    forbid('no-cycles', '^src/', { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('imports-resolve', '^src/', { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
