export { handbook } from '../en/handbook.ts';
