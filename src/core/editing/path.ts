/** A path to a part of the file: keys of maps, and positions in lists. */
export type Path = (string | number)[];

/** Whether the path fits one of the patterns, in which `*` stands for any one step: `rules.*.*`. */
export const fits = (path: Path, ...patterns: string[]): boolean =>
  patterns.some((pattern) => {
    const steps = pattern.split('.');
    return steps.length === path.length && steps.every((step, at) => step === '*' || step === path[at]);
  });

/** Reads a path as it stands in an address: `rules.claim.0`. No name of a part is a number. */
export const parsePath = (text: string): Path =>
  text.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));
