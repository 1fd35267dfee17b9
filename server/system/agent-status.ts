import { execa } from 'execa';
import type { Product, Vendor } from '../model/definitions/agent-products';
import { type Message, say } from '../text/message';
import type { Home } from './home';
import { agentCommand } from './programs';
import { type Variables, resolveSignIn } from './sign-in/resolve';
import { machineVariables } from './sign-in/status';
import { VENDORS, vendorSignIn } from './sign-in/vendors';
import {
  CLAUDE_CODE,
  CODEX,
  GEMINI_CLI,
  type Needed,
  OPENCODE,
  versionFault,
  versionIn,
} from './versions';

export interface AgentStatus {
  product: Product;
  /** Installed, and signed in to at least one vendor. */
  isReady: boolean;
  /** The vendors that it can call from this machine. */
  signedInTo: Vendor[];
  text: Message;
}

const PRODUCTS: Record<Product, { needed: Needed; vendors: Vendor[] }> = {
  claude: { needed: CLAUDE_CODE, vendors: ['anthropic'] },
  codex: { needed: CODEX, vendors: ['openai'] },
  gemini: { needed: GEMINI_CLI, vendors: ['google'] },
  opencode: { needed: OPENCODE, vendors: ['anthropic', 'openai', 'google'] },
};

/** What a program's `--version` prints. Nothing, for one that is not there. */
export async function printedVersion(command: string): Promise<string | undefined> {
  const { all, code } = await execa(command, ['--version'], {
    reject: false,
    all: true,
    timeout: 20_000,
    stdin: 'ignore',
  });
  return code === 'ENOENT' ? undefined : (all ?? code ?? '');
}

function describe(product: Product, printed: string | undefined, isSignedIn: boolean): Message {
  const { needed, vendors } = PRODUCTS[product];
  const { label } = needed;
  if (printed === undefined) return say(`${label} is not installed.`, `${label} 未安装。`);
  const fault = versionFault(needed, printed);
  if (fault) return say(`${fault.en}.`, `${fault.zh}。`);
  const name = `${label} ${versionIn(printed)}`;
  if (isSignedIn) return say(`${name} is signed in.`, `${name} 已登录。`);
  if (product === 'claude') return say(`${name} is not signed in.`, `${name} 未登录。`);
  const keys = vendors.map((vendor) => VENDORS[vendor].key);
  return say(`${name} needs ${keys.join(' or ')}.`, `${name} 需要 ${keys.join(' 或 ')}。`);
}

async function statusOf(product: Product, variables: Variables): Promise<AgentStatus> {
  const { needed, vendors } = PRODUCTS[product];
  const signedInTo = vendors.filter((vendor) =>
    product === 'claude' ? resolveSignIn({}, variables) : vendorSignIn(vendor, {}, variables),
  );
  const isSignedIn = signedInTo.length > 0;
  const printed = await printedVersion(agentCommand(product));
  const isReady = isSignedIn && !versionFault(needed, printed);
  return { product, isReady, signedInTo, text: describe(product, printed, isSignedIn) };
}

/** Which of the known agents this machine has, and which of them can reach a model. */
export async function agentStatuses(
  home: Home,
  products = Object.keys(PRODUCTS) as Product[],
): Promise<AgentStatus[]> {
  const variables = await machineVariables(home);
  return Promise.all(products.map((product) => statusOf(product, variables)));
}
