import { findNetworkSupport } from '../../system/sandbox/network-support';
import { PrivateNetwork } from '../../system/sandbox/private-network';
import { toolchainEndpoints } from './toolchain-endpoints';
import type { Workspace } from './workspace';

const IDLE_MS = 60_000;

interface Idle {
  network: Promise<PrivateNetwork | undefined>;
  expiry: NodeJS.Timeout;
}

async function openPrepared(): Promise<PrivateNetwork | undefined> {
  if ((await findNetworkSupport()).kind === 'shared') return undefined;
  const network = await PrivateNetwork.open(await toolchainEndpoints());
  // One that fails here is not as new, so its user makes another and gets the error.
  network.prepare().catch(() => undefined);
  return network;
}

/**
 * Making a network takes longer than the rest of a hand-over. So a workspace keeps its last one for
 * a while, and its next user gets that if it is as good as new.
 */
export class IdleNetworks {
  private readonly idle = new Map<Workspace, Idle>();

  /** Begins to make one, for a workspace that is still being checked out. */
  prepare(workspace: Workspace): void {
    if (this.idle.has(workspace)) return;
    this.keep(
      workspace,
      openPrepared().catch(() => undefined),
    );
  }

  async take(workspace: Workspace): Promise<PrivateNetwork> {
    const [kept, wanted] = await Promise.all([this.remove(workspace), toolchainEndpoints()]);
    if (kept && (await kept.isAsNew(wanted))) return kept;
    await kept?.close();
    return PrivateNetwork.open(wanted);
  }

  putBack(workspace: Workspace, network: PrivateNetwork): void {
    this.keep(
      workspace,
      network.closePorts().then(() => network),
    );
  }

  async closeAll(): Promise<void> {
    await Promise.all(this.idle.keys().map((workspace) => this.close(workspace)));
  }

  private keep(workspace: Workspace, network: Idle['network']): void {
    // Two children that start at the same moment each make their own.
    void this.close(workspace);
    const expiry = setTimeout(() => void this.close(workspace), IDLE_MS);
    this.idle.set(workspace, { network, expiry });
  }

  private remove(workspace: Workspace): Idle['network'] | undefined {
    const { network, expiry } = this.idle.get(workspace) ?? {};
    this.idle.delete(workspace);
    clearTimeout(expiry);
    return network;
  }

  private async close(workspace: Workspace): Promise<void> {
    const network = await this.remove(workspace);
    await network?.close();
  }
}
