import type { Toolchain } from './toolchain';

export const go: Toolchain = async ({ files }) =>
  files.has('go.mod')
    ? { setup: 'go mod download', checks: { lint: 'go vet ./...', test: 'go test ./...' } }
    : undefined;

export const cargo: Toolchain = async ({ files, read, above }) => {
  if (!files.has('Cargo.toml')) return undefined;
  const isWorkspace = /^\[workspace[\].]/m.test(await read('Cargo.toml'));
  // In one member of a workspace, `--workspace` would test all the others too.
  const test = above && !isWorkspace ? 'cargo test' : 'cargo test --workspace';
  // Building in setup keeps `target` between checkouts.
  const setup = `${test} --no-run${files.has('Cargo.lock') ? ' --locked' : ''}`;
  return {
    setup,
    checks: { test: `${test} --no-fail-fast` },
    coversBelow: isWorkspace,
  };
};

export const maven: Toolchain = async ({ files }) =>
  files.has('pom.xml')
    ? {
        checks: {
          test: `${files.has('mvnw') ? 'sh mvnw' : 'mvn'} --batch-mode --fail-at-end test`,
        },
        coversBelow: true,
      }
    : undefined;

export const gradle: Toolchain = async ({ files }) =>
  ['build', 'settings'].some(
    (name) => files.has(`${name}.gradle`) || files.has(`${name}.gradle.kts`),
  )
    ? {
        checks: {
          test: `${files.has('gradlew') ? 'bash gradlew' : 'gradle'} --no-daemon --continue test`,
        },
        coversBelow: true,
      }
    : undefined;
