import { execa } from 'execa';
import { type Message, errorText, say } from '../../text/message';
import { findProgram } from '../programs';
import { PrivateNetwork } from './private-network';
import { findSandbox } from '.';

/** `reason` is absent where no private network is expected: on macOS, and with the sandbox off. */
export type NetworkSupport = { kind: 'private' } | { kind: 'shared'; reason?: Message };

function shared({ en, zh }: Message): NetworkSupport {
  const reason = say(
    `Agents and checks share this machine's network, and can reach its own services. ${en}`,
    `智能体和检查与本机共用网络，可以访问本机的服务。${zh}`,
  );
  return { kind: 'shared', reason };
}

async function tryOne(bwrap: string): Promise<void> {
  const network = await PrivateNetwork.open();
  try {
    await network.connect([]);
    await execa('nsenter', [...network.entrance, bwrap, '--ro-bind', '/', '/', 'true']);
  } finally {
    await network.close();
  }
}

function probe(bwrap: string): Promise<NetworkSupport> {
  return tryOne(bwrap).then(
    () => ({ kind: 'private' }),
    (error: unknown) =>
      shared(
        say(
          `No private network could be made: "${errorText(error)}". It needs the packages passt and iproute2, user namespaces and /dev/net/tun; see docs/reference/security.md.`,
          `无法创建专用网络：“${errorText(error)}”。需要 passt 和 iproute2 软件包、用户命名空间以及 /dev/net/tun，详见 docs/reference/security.md。`,
        ),
      ),
  );
}

const PROBE_AGAIN_MS = 30_000;
let latest: { at: number; support: Promise<NetworkSupport> } | undefined;

/** A machine that lacks something is looked at again, so that mending it needs no restart. */
export async function findNetworkSupport(): Promise<NetworkSupport> {
  const sandbox = await findSandbox();
  if (sandbox.kind !== 'bubblewrap') return { kind: 'shared' };
  if (!findProgram('pasta')) {
    return shared(
      say(
        'Install passt (Debian: apt install passt iproute2).',
        '请安装 passt（Debian：apt install passt iproute2）。',
      ),
    );
  }
  const known = await latest?.support;
  if (known?.kind === 'private') return known;
  if (!latest || Date.now() - latest.at > PROBE_AGAIN_MS) {
    latest = { at: Date.now(), support: probe(sandbox.command) };
  }
  return latest.support;
}
