const forbid = (name, from, to) => ({
  name,
  severity: 'error',
  from: { path: from, pathNot: '\\.test\\.ts$' },
  to: typeof to === 'string' ? { path: to } : to,
});

const FEATURES = '^src/server/features/';
const STORE = `${FEATURES}.*[/-]store\\.ts$`;

/** The features whose `service.ts` others use. Each may use only those before it, so there can be no circle. */
const SHARED_FEATURES = [
  'users',
  'preferences',
  'access-log',
  'viewings',
  'auth',
  'comments',
  'notices',
  'calls',
  'jobs',
  'scenarios',
  'uploads',
  'backup',
  'saved-views',
  'calendar-feeds',
];

const cycleWithout = (...dependencyTypesNot) => ({ circular: true, viaOnly: { dependencyTypesNot } });

module.exports = {
  forbidden: [
    forbid('core-stands-alone', '^src/core/', '^src/(sheets|server|client|cli)/'),
    forbid('core-and-client-have-no-node', '^src/(core|client)/', { dependencyTypes: ['core'] }),
    forbid('sheets-use-core-only', '^src/sheets/', '^src/(server|client|cli)/'),
    forbid('client-uses-core-only', '^src/client/', '^src/(sheets|server|cli)/'),
    forbid('server-is-below-cli', '^src/server/', '^src/(client|cli)/'),
    forbid('db-is-the-bottom', '^src/server/db/', '^src/server/(records|features|http)/'),
    forbid('records-are-below-features', '^src/server/records/', '^src/server/(features|http)/'),
    forbid('services-are-below-http', `${FEATURES}[^/]+/(?!routes\\.ts$)`, '^src/server/http/|/routes\\.ts$'),
    forbid('http-and-commands-hold-no-database', '^src/(server/http|cli)/', `^src/server/db/|${STORE}`),
    forbid(
      'routes-reach-no-connection',
      `${FEATURES}[^/]+/routes\\.ts$`,
      `^src/server/(db/|records/|instance\\.ts$|http/context\\.ts$)|${STORE}`,
    ),
    forbid('only-stores-hold-sql', `^src/(?!server/db/)(?!.*[/-]store\\.ts$)`, '^src/server/db/sql\\.ts$'),
    forbid(
      'entity-tables-only-through-records',
      '^src/server/(?!db/|records/|features/(definition|backup)/)',
      '^src/server/db/(entities/|compile/|dump\\.ts$)',
    ),
    forbid('features-meet-at-services', `${FEATURES}([^/]+)/`, {
      path: FEATURES,
      pathNot: [`${FEATURES}$1/`, `${FEATURES}(${SHARED_FEATURES.join('|')})/service\\.ts$`],
    }),
    ...SHARED_FEATURES.slice(0, -1).map((feature, index) =>
      forbid(
        'features-form-no-circle',
        `${FEATURES}${feature}/`,
        `${FEATURES}(${SHARED_FEATURES.slice(index + 1).join('|')})/`,
      ),
    ),
    forbid('drivers-stay-in-db', '^src/(?!server/db/)', 'node_modules/(@types/)?(pg|better-sqlite3)/'),
    forbid('no-cycles', '^src/(?!client/)', cycleWithout('type-only')),
    // A screen opens its editor, which previews the screen. The editor is loaded later, so neither waits for the other.
    forbid('no-cycles-on-loading', '^src/client/', cycleWithout('type-only', 'dynamic-import')),
    forbid('imports-resolve', '^src/', { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
