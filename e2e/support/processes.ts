import fs from 'node:fs';

function read(pid, name) {
  try {
    return fs.readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

const describe = (pid) => ({ pid, command: read(pid, 'cmdline').replaceAll('\0', ' ') });

function childrenOf(pid) {
  try {
    return fs
      .readdirSync(`/proc/${pid}/task`)
      .flatMap((task) => read(pid, `task/${task}/children`).split(' ').filter(Boolean).map(Number));
  } catch {
    return [];
  }
}

/** A process and everything below it. Linux only. */
export const processTree = (pid) => [describe(pid), ...childrenOf(pid).flatMap(processTree)];

/**
 * Every process that came from a world, wherever it went: each has the world's folder in its
 * environment.
 */
export const processesOf = ({ root }) =>
  fs
    .readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name) && read(name, 'environ').includes(root))
    .map((pid) => describe(Number(pid)));
