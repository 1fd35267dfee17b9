import { type ChildProcess, spawn } from 'node:child_process';
import fs from 'node:fs';

const POWER_SUPPLIES = '/sys/class/power_supply';

const isLaptop = (): boolean =>
  process.platform === 'darwin' ||
  (fs.existsSync(POWER_SUPPLIES) &&
    fs.readdirSync(POWER_SUPPLIES).some((name) => name.startsWith('BAT')));

/**
 * Each keeps the machine awake for as long as `cat` runs, and `cat` ends with this process, however
 * that ends.
 */
const INHIBITOR =
  process.platform === 'darwin'
    ? ['caffeinate', '-i', 'cat']
    : ['systemd-inhibit', '--what=idle', '--who=Story Harness', '--why=A run is under way', 'cat'];

/**
 * Keeps a laptop from idle sleep. `HARNESS_KEEP_AWAKE` is `on` or `off` to decide it for any
 * machine.
 */
export class KeepAwake {
  private readonly applies = process.env.HARNESS_KEEP_AWAKE
    ? process.env.HARNESS_KEEP_AWAKE === 'on'
    : isLaptop();
  private inhibitor?: ChildProcess;

  set(wanted: boolean): void {
    if (!this.applies || wanted === (this.inhibitor !== undefined)) return;
    this.inhibitor?.stdin?.end();
    const [command = '', ...args] = INHIBITOR;
    this.inhibitor = wanted
      ? spawn(command, args, { stdio: ['pipe', 'ignore', 'ignore'] })
      : undefined;
    this.inhibitor?.on('error', ({ message }) =>
      console.error(`This machine may go to sleep during the run: ${message}`),
    );
    this.inhibitor?.stdin?.on('error', () => undefined);
  }
}
