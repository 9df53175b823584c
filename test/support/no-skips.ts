import type { Reporter, TestModule } from 'vitest/node';

/** Where everything that the tests need has been installed, a skipped test means that something is missing. */
export default class NoSkips implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const skipped = modules.flatMap(({ children }) => [...children.allTests('skipped')]);
    for (const { module, fullName } of skipped)
      console.error(`Skipped, which is a failure here: ${module.relativeModuleId} > ${fullName}`);
    if (skipped.length > 0) process.exitCode = 1;
  }
}
