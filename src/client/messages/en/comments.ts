import type { CommentReaders } from '../../../core/protocol/together.ts';

const anyOf = (roles: string[]): string => new Intl.ListFormat('en', { type: 'disjunction' }).format(roles);

export const comments = {
  commentReaders({ everyone, people, roles, some_of, others }: CommentReaders): string {
    if (everyone) return 'Everyone who is signed in can read this.';
    const readers = [
      ...people,
      ...(roles.length > 0 ? [`everyone with the role ${anyOf(roles)}`] : []),
      ...(some_of.length > 0 ? [`some with the role ${anyOf(some_of)}`] : []),
      ...(others ? ['some others'] : []),
    ];
    return `Visible to ${new Intl.ListFormat('en').format(['you', ...readers])}.`;
  },
};
