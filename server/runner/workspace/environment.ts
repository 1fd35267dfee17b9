import type { Job } from '../../model/protocol/job';
import { VARIABLE_REFERENCE } from '../../model/settings/variable';
import { TOOL_LOCATION } from '../../system/sandbox/toolchains';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';

/**
 * What a toolchain needs to be found and to reach the network. Nothing else of the server's reaches
 * a child.
 */
const PASSED_ON =
  /^(?:PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|TMPDIR|(?:HTTPS?|NO|ALL)_PROXY|GO(?:PATH|PROXY|SUMDB|PRIVATE|FLAGS|TOOLCHAIN)|CARGO_HOME|(?:PYENV|RBENV)_VERSION|(?:P?NPM_CONFIG|COREPACK_NPM)_REGISTRY|(?:PIP|UV)_(?:(?:EXTRA_)?INDEX_URL|FIND_LINKS))$/i;

export function inheritedEnvironment(): Record<string, string> {
  const inherited = Object.entries(process.env).filter(
    (entry): entry is [string, string] =>
      (PASSED_ON.test(entry[0]) || TOOL_LOCATION.test(entry[0])) && entry[1] !== undefined,
  );
  return { ...Object.fromEntries(inherited), CI: 'true' };
}

/** A project's variable never steers Claude Code, and a key for it is handed out only by name. */
const OF_THE_MODEL = /^(?:ANTHROPIC|CLAUDE)_/;

export function childEnvironment({ variables }: Pick<Job, 'variables'>): Record<string, string> {
  const handedOut = variables.filter(
    ({ name, kind }) => kind !== 'private' && !OF_THE_MODEL.test(name),
  );
  return {
    ...inheritedEnvironment(),
    ...Object.fromEntries(handedOut.map(({ name, value }) => [name, value])),
  };
}

/** The runner's variables that the owner listed in HARNESS_ALLOW_ENV. */
export function allowedVariables(): Map<string, string> {
  const names = (process.env.HARNESS_ALLOW_ENV ?? '').split(',').map((name) => name.trim());
  return new Map(
    names.flatMap((name) => (process.env[name] === undefined ? [] : [[name, process.env[name]]])),
  );
}

/** Fills in `${NAME}` from the project's variables, or else from those that the owner allowed. */
export function resolveVariables(
  { variables }: Pick<Job, 'variables'>,
  env: Record<string, string>,
): Record<string, string> {
  const lookUp = (_: string, name: string): string => {
    const value =
      variables.find((variable) => variable.name === name)?.value ?? allowedVariables().get(name);
    if (value !== undefined) return value;
    throw new Refusal(
      say(
        `The agent asks for \${${name}}. Add it to the project's secrets, or set it and list it in HARNESS_ALLOW_ENV where the runner starts.`,
        `智能体需要 \${${name}}。请将其添加到项目的密钥中，或在启动执行器的环境中设置它并列入 HARNESS_ALLOW_ENV。`,
      ),
    );
  };
  return Object.fromEntries(
    Object.entries(env).map(([key, value]) => [key, value.replace(VARIABLE_REFERENCE, lookUp)]),
  );
}
