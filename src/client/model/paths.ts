import { SIGN_IN_PATH } from '../../core/protocol/constants.ts';

export const paths = {
  home: '/',
  signIn: SIGN_IN_PATH,
  forgotten: '/-/forgotten-password',
  people: '/-/people',
  accessLog: '/-/access-log',
  account: '/-/account',
  inbox: '/-/inbox',
  notices: '/-/notices',
  trash: '/-/trash',
  trashOf: (entity: string, search: string): string =>
    `${paths.trash}?${new URLSearchParams({ of: entity, ...(search && { search }) })}`,
  jobs: '/-/automation',
  definition: '/-/definition',
  handbook: '/-/handbook',
  reference: '/-/api',
  table: (entity: string): string => `/r/${entity}`,
  /** The records behind a dashboard's figure: `within` goes to the API as `screen`, `label` heads the page, and `kept` is the query of a view. */
  behind: (entity: string, within: string, label: string, kept = ''): string =>
    `/r/${entity}?${new URLSearchParams({ within, label })}${kept.replace('?', '&')}`,
  import: (entity: string): string => `/r/${entity}/import`,
  record: (entity: string, id: string): string => `/r/${entity}/${encodeURIComponent(id)}`,
  edit: (entity: string, id: string): string => `${paths.record(entity, id)}/edit`,
  /** `values` fills fields in beforehand, each spelt as in the API. */
  create: (entity: string, values?: Record<string, string>): string =>
    `/r/${entity}/new${values ? `?${new URLSearchParams(values)}` : ''}`,
};
