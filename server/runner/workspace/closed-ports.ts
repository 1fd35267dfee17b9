import { readIfThere } from '../../system/files';

const REFUSED = /refused|(?:could not|couldn't|cannot|can't|unable to|failed to) connect/i;
const LOOPBACK = /localhost|127\.0\.0\.1|::1/;
/** In the kernel's table of sockets: the local port, and the state "listening". */
const LISTENER = /^\s*\d+: \w+:(\w{4}) \w+:\w{4} 0A /gm;

async function listeningPorts(): Promise<Set<number>> {
  const tables = await Promise.all(['tcp', 'tcp6'].map((name) => readIfThere(`/proc/net/${name}`)));
  return new Set([...tables.join('\n').matchAll(LISTENER)].map(([, port]) => Number(`0x${port}`)));
}

/** The numbers that a failed command printed beside a loopback address, if it was refused. */
export function portsTriedIn(output: string): number[] {
  if (!REFUSED.test(output)) return [];
  const lines = output.split('\n').filter((line) => LOOPBACK.test(line));
  const ports = lines.join('\n').matchAll(/(?:\w:|\]:|\bport[ =]|', )(\d{2,5})\b/gi);
  return [...new Set([...ports].map(([, port]) => Number(port)))];
}

/** Says so if a command seems to have failed for want of a port on which the host does listen. */
export async function closedPortAdvice(
  output: string,
  open: number[],
): Promise<string | undefined> {
  const tried = portsTriedIn(output).filter((port) => !open.includes(port));
  if (tried.length === 0) return undefined;
  const listening = await listeningPorts();
  const wanted = tried.filter((port) => listening.has(port));
  if (wanted.length === 0) return undefined;
  const options = wanted.map((port) => `--allow-port ${port}`).join(' ');
  return `The sandbox keeps this machine's port ${wanted.join(', ')} closed. If the project needs it, the owner can open it in the project's settings or with "harness setup ${options}", or the project can name the service under "services".`;
}
