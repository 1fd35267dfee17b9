import { VENDORS, type Vendor } from '../../../system/sign-in/vendors';
import type { Message } from '../../../text/message';
import type { AcpAgent } from '../../../model/definitions/agent';
import type { Program } from '../rpc/process';
import type { Session } from '../rpc/session';

export interface Start extends Program {
  /** It can load the step's earlier session, and will then work in this attempt's checkout. */
  canResume?: boolean;
  /** Files and folders of the checkout that must be out of the way while it runs. */
  unwanted?: string[];
}

/** What the protocol leaves open about one agent. */
export interface Profile {
  /** Whose API it calls. Without one, it signs in by itself and its use is not counted. */
  vendor: (agent: AcpAgent) => Vendor | undefined;
  /** It asks before every command, so that a role's list of allowed commands can be kept. */
  asksAboutEveryCommand: boolean;
  /** It writes files itself, and also sends each to the client, as if that were an editor. */
  copiesWrites?: boolean;
  /** Writes its settings. Gives how to start it, or why it cannot do this role. */
  setUp: (session: Session, agent: AcpAgent) => Promise<Start | { obstacle: Message }>;
}

const vendorNamedIn = ({ env }: AcpAgent): Vendor | undefined =>
  (Object.keys(VENDORS) as Vendor[]).find((vendor) => VENDORS[vendor].key in env);

/**
 * Any agent that speaks the protocol. If its file names a vendor's usual key, it finds the key proxy
 * under that vendor's usual variables.
 */
export const anyAgent: Profile = {
  vendor: vendorNamedIn,
  asksAboutEveryCommand: false,
  async setUp({ env, proxy }, agent) {
    const vendor = vendorNamedIn(agent);
    const names = vendor && VENDORS[vendor];
    const proxied = names &&
      proxy && { [names.key]: proxy.key, [names.address]: proxy.url + names.basePath };
    return { command: agent.command ?? '', args: agent.args, env: { ...env, ...proxied } };
  },
};
