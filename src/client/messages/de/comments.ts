import type { comments as en } from '../en/comments.ts';

const anyOf = (roles: string[]): string => new Intl.ListFormat('de', { type: 'disjunction' }).format(roles);

export const comments: typeof en = {
  commentReaders({ everyone, people, roles, some_of, others }) {
    if (everyone) return 'Alle, die angemeldet sind, können dies lesen.';
    const readers = [
      ...people,
      ...(roles.length > 0 ? [`alle mit der Rolle ${anyOf(roles)}`] : []),
      ...(some_of.length > 0 ? [`manche mit der Rolle ${anyOf(some_of)}`] : []),
      ...(others ? ['einige weitere'] : []),
    ];
    return `Sichtbar für ${new Intl.ListFormat('de').format(['Sie', ...readers])}.`;
  },
};
