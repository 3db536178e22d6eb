import type { en } from '../en/index.ts';
import { accounts } from './accounts.ts';
import { admin } from './admin.ts';
import { comments } from './comments.ts';
import { common } from './common.ts';
import { definition } from './definition.ts';
import { fields } from './fields.ts';
import { handbook } from './handbook.ts';
import { reference } from './reference.ts';
import { screens } from './screens.ts';
import { table } from './table.ts';
import { transfer } from './transfer.ts';

export const de: typeof en = {
  ...accounts,
  ...admin,
  ...comments,
  ...common,
  ...fields,
  ...screens,
  ...table,
  ...transfer,
  ...handbook,
  ...reference,
  ...definition,
};
