import { portsSchema } from '../model/settings/ports';
import type { Config } from '../model/settings/settings';
import type { Api } from '../system/api-client';
import type { StartServer } from '../system/server-address';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';
import { readGivenFile } from './files';
import { follow } from './follow';
import { openProject } from './project';
import { describeCommands, describeReadiness } from './readiness';
import { withSession } from './session';
import { EXIT, answer, tell } from './terminal';

const IMPORT_HINT = say('To choose one, add --import NAME.', '如要导入，请加上 --import 名称。');
const ONLY_A_TRIAL = say(
  'This was only a trial. Put the right commands in .harness/config.yaml, and run "harness setup" again.',
  '这只是一次试运行。请把正确的命令写入 .harness/config.yaml，然后再次运行“harness setup”。',
);

const show = (text: string): void => void (text && tell(say(text, text)));

async function changePorts(
  api: Api,
  projectId: string,
  { allowPort = [], closePort = [] }: { allowPort?: string[]; closePort?: string[] },
): Promise<void> {
  const before = await api.repository.ports.query({ projectId });
  const ports = [
    ...new Set([...before, ...allowPort.map(portIn)]).difference(new Set(closePort.map(portIn))),
  ];
  if (allowPort.length + closePort.length > 0) {
    await api.repository.allowPorts.mutate({ projectId, ports });
  }
  const list = ports.join(', ');
  if (list) tell(say(`Open ports of this machine: ${list}`, `已开放的本机端口：${list}`));
}

function portIn(text: string): number {
  if (portsSchema.safeParse([Number(text)]).success) return Number(text);
  throw new Refusal(
    say(`"${text}" is not a port from 1 to 65535.`, `“${text}”不是 1 到 65535 的端口。`),
  );
}

export function setUp(
  startServer: StartServer,
  options: {
    repo: string;
    env?: string | false;
    import?: string[];
    allowPort?: string[];
    closePort?: string[];
    allowServices?: boolean;
    json?: boolean;
  },
): Promise<number> {
  return withSession(startServer, { purpose: 'run' }, async (session) => {
    const { api } = session;
    const { project, baseBranch } = await openProject(api, options);
    const projectId = project.id;
    const text = options.env
      ? new TextDecoder().decode(await readGivenFile(options.env))
      : undefined;
    if (options.env !== false) {
      const report = await (text === undefined
        ? api.repository.importEnvFromCheckout.mutate({ projectId, chosen: options.import })
        : api.repository.importEnv.mutate({ projectId, text, chosen: options.import }));
      for (const line of report) {
        tell(line);
        if (line.isWithheld) tell(IMPORT_HINT);
      }
    }
    await changePorts(api, projectId, options);
    const { commands, services } = await api.repository.setup.query({ projectId });
    show([describeCommands(commands), ...services.commands].join('\n'));
    if (options.allowServices) {
      await api.repository.allowServices.mutate({ projectId, digest: services.digest });
    }
    const { id: runId } = await api.repository.tryCommands.mutate({ projectId, baseBranch });
    const status = await follow(session, runId, { wait: false, json: options.json, isTrial: true });
    // A refusal has given the notices already.
    if (status === EXIT.done) {
      tell(say('The project is ready for a run.', '项目已就绪，可以开始运行。'));
      show(describeReadiness(await api.repository.readiness.query({ runId })));
    } else tell(ONLY_A_TRIAL);
    return status;
  });
}

interface CorrectOptions {
  setup?: string;
  preview?: string;
  testFiles?: string;
  check?: Record<string, string>;
  leaveOut?: string[];
  mustFix?: string[];
  json?: boolean;
}

export function correct(
  startServer: StartServer,
  runId: string,
  { json, ...given }: CorrectOptions,
): Promise<number> {
  return withSession(startServer, { purpose: 'record' }, async ({ api, own }) => {
    const settingsNow = async (): Promise<Config> => (await api.runs.get.query({ runId })).settings;
    if (Object.keys(given).length > 0) {
      const [setup, preview, test_files] = [given.setup, given.preview, given.testFiles].map(
        (command) => (command === '' ? null : command),
      );
      const checks = {
        ...given.check,
        ...Object.fromEntries((given.leaveOut ?? []).map((name) => [name, null])),
      };
      const must_fix = given.mustFix && [
        ...((await settingsNow()).must_fix ?? []),
        ...given.mustFix,
      ];
      await api.repository.correct.mutate({
        runId,
        correction: { setup, preview, test_files, checks, must_fix },
      });
      tell(
        say(
          'Corrected for this run. For later runs, change .harness/config.yaml too.',
          '已为本次运行更正。若要用于以后的运行，请同时修改 .harness/config.yaml。',
        ),
      );
      if (own) tell(say(`Go on with: harness resume ${runId}`, `继续：harness resume ${runId}`));
    }
    const { setup, checks, preview, test_files, must_fix } = await settingsNow();
    answer(
      { json },
      { run: runId, setup, checks, preview, test_files, must_fix },
      describeCommands({ setup, checks, preview, test_files }),
    );
    return EXIT.done;
  });
}
