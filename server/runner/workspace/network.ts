import { portsSchema } from '../../model/settings/ports';
import { findNetworkSupport } from '../../system/sandbox/network-support';
import type { PrivateNetwork } from '../../system/sandbox/private-network';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Attempt } from '../attempt/context';
import { toolchainEndpoints } from './toolchain-endpoints';
import type { Workspace } from './workspace';

const networks = new WeakMap<Workspace, PrivateNetwork>();

/** Opens ports of the host's loopback to the children that `work` starts. */
export async function withHostPorts<T>(
  { hostPorts }: Pick<Attempt, 'hostPorts'>,
  ports: number[],
  work: () => Promise<T>,
): Promise<T> {
  hostPorts.add(ports);
  try {
    return await work();
  } finally {
    hostPorts.delete(ports);
  }
}

function runnersPorts(): number[] {
  const listed = process.env.HARNESS_SANDBOX_PORTS ?? '';
  const { data } = portsSchema.safeParse(
    listed
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(Number),
  );
  if (data) return data;
  throw new Refusal(
    say(
      `HARNESS_SANDBOX_PORTS must list ports, as in 5432,6379, and is "${listed}".`,
      `HARNESS_SANDBOX_PORTS 必须是端口列表（如 5432,6379），当前为“${listed}”。`,
    ),
  );
}

async function toolchainPorts(): Promise<number[]> {
  const endpoints = await toolchainEndpoints();
  return endpoints.filter(({ address }) => address === '127.0.0.1').map(({ port }) => port);
}

/** The ports of the host's loopback that a child which starts now may reach. */
export async function openPorts({ job, hostPorts }: Attempt): Promise<number[]> {
  const provided = [...hostPorts].flat();
  return [...provided, ...(job.allowedPorts ?? []), ...runnersPorts(), ...(await toolchainPorts())];
}

/**
 * Gives `work` a network of its own, where the machine can make one. Children that start in the
 * workspace meanwhile share it, as an agent and its preview must.
 */
export async function withNetwork<T>(
  { machine, log }: Attempt,
  workspace: Workspace,
  work: (network: PrivateNetwork | undefined) => Promise<T>,
): Promise<T> {
  if (networks.has(workspace)) return work(networks.get(workspace));
  const support = await findNetworkSupport();
  if (support.kind === 'shared') {
    if (support.reason) log.note(support.reason.en);
    return work(undefined);
  }
  const { idleNetworks } = machine.workspaces;
  const network = await idleNetworks.take(workspace);
  networks.set(workspace, network);
  try {
    return await work(network);
  } finally {
    networks.delete(workspace);
    idleNetworks.putBack(workspace, network);
  }
}
