export { definition } from '../en/definition.ts';
