import { hash } from 'node:crypto';
import { portsSchema, servicePorts } from '../../model/settings/ports';
import type { Service } from '../../model/settings/repository';
import type { Settings } from '../../model/settings/settings';
import type { Project } from '../../store/database';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { getProject } from './projects';

/**
 * The commands that would run outside the sandbox and the fixed ports that would be opened to it,
 * and whether the owner has allowed exactly these.
 */
export function servicesOf(
  { allowedServices }: Project,
  { services = {} }: Settings,
): { commands: string[]; digest: string; allowed: boolean } {
  const commands = Object.keys(services)
    .sort()
    .flatMap((name) => {
      const { start, stop, env } = services[name] as Service;
      const ports = servicePorts(env).map((port) => `${name} opens the port: ${port}`);
      return [`${name} start: ${start}`, `${name} stop: ${stop}`, ...ports];
    });
  const digest = hash('sha256', JSON.stringify(commands));
  return { commands, digest, allowed: commands.length === 0 || digest === allowedServices };
}

/** A file in a repository must not be enough to get out of the sandbox. */
export function requireAllowedServices(project: Project, settings: Settings): void {
  const { commands, allowed } = servicesOf(project, settings);
  if (allowed) return;
  const list = commands.map((command) => `\n  ${command}`).join('');
  throw new Refusal(
    say(
      `These service commands would run outside the sandbox. The owner must allow them once, in the project's settings:${list}`,
      `以下服务命令将在沙箱之外运行。需由所有者在项目设置中允许一次：${list}`,
    ),
    'badInput',
    'servicesNotAllowed',
  );
}

/** `digest` names the commands that the owner was shown. */
export async function allowServices(control: Control, id: string, digest: string): Promise<void> {
  await getProject(control, id);
  await control.db.project.update({ where: { id }, data: { allowedServices: digest } });
}

export const allowedPortsOf = ({ allowedPorts }: Project): number[] =>
  portsSchema.parse(allowedPorts ?? []);

/** Replaces the ports of the runner's loopback that the project's next attempts can reach. */
export async function allowPorts(control: Control, id: string, ports: number[]): Promise<void> {
  await getProject(control, id);
  await control.db.project.update({ where: { id }, data: { allowedPorts: [...new Set(ports)] } });
}
