import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** These are small files that run long. Started last, they would leave a core idle at the end. */
const LONG =
  /\/(heap|build-expenses|install|kills|examples|leaks|bench|public-data|accessibility|commands)\.test\.ts$/;

export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isLong = ({ moduleId }: TestSpecification) => Number(LONG.test(moduleId));
    return (await super.sort(files)).sort(
      (a, b) => a.project.name.localeCompare(b.project.name) || isLong(b) - isLong(a),
    );
  }
}
