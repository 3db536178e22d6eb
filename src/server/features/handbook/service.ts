import { handbookOf } from '../../../core/handbook/handbook.ts';
import type { App } from '../../../core/definition/model.ts';
import type { Handbook } from '../../../core/protocol/handbook.ts';
import { withTitles } from '../../records/read/picked-titles.ts';
import type { Reader } from '../../records/read/reader.ts';

export const readHandbook = (reader: Reader, app: App): Promise<Handbook> =>
  withTitles(reader, handbookOf(app, reader.caller.limits));
