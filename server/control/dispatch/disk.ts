import fs from 'node:fs/promises';
import type { Outcome } from '../../model/run/outcome';
import { diskUsage } from '../../system/disk-usage';
import { type Message, say } from '../../text/message';
import type { Control } from '../core/control';

const MEGABYTE = 1024 * 1024;
const DEFAULT_RESERVE_MB = 500;

const reserveBytes = (): number =>
  (Number(process.env.HARNESS_MIN_FREE_MB) || DEFAULT_RESERVE_MB) * MEGABYTE;

async function freeBytes(folder: string): Promise<number> {
  const { bavail, bsize } = await fs.statfs(folder);
  return bavail * bsize;
}

function tooFull(folder: string): Message {
  const size = `${reserveBytes() / MEGABYTE} MB`;
  return say(
    `Work is paused: the disk that holds ${folder} has less than ${size} free. Nothing is lost, and it goes on by itself once there is room.`,
    `工作已暂停：${folder} 所在磁盘的剩余空间不足 ${size}。数据没有丢失，腾出空间后会自动继续。`,
  );
}

/** Kept in memory, since a full disk may take no write. Wakes every run when the answer changes. */
export async function checkDisk(control: Control): Promise<void> {
  const isFull = (await freeBytes(control.home.root)) < reserveBytes();
  if (isFull === (control.diskFull !== undefined)) return;
  control.diskFull = isFull ? tooFull(control.home.root) : undefined;
  control.signals.send('runs', ...[...control.liveRuns.keys()].map((id) => `run:${id}` as const));
}

/** Whatever fails on a full disk is taken to have failed because of it, and costs no round. */
export async function blameDisk(control: Control, outcome: Outcome): Promise<Outcome> {
  if (
    outcome.kind === 'passed' ||
    outcome.kind === 'asked' ||
    (outcome.kind === 'error' && outcome.error !== 'crash' && outcome.error !== 'unusable')
  ) {
    return outcome;
  }
  await checkDisk(control);
  return control.diskFull ? { kind: 'error', error: 'disk', reason: control.diskFull } : outcome;
}

/** In bytes. */
export async function diskUse({ home }: Control) {
  const folders = {
    database: home.database,
    repositories: home.repositories,
    workspaces: home.runner,
    artifacts: home.blobs,
    logs: home.logs,
    backups: home.backups,
  };
  const parts = await Promise.all(
    Object.entries(folders).map(async ([name, folder]) => ({
      name,
      bytes: await diskUsage(folder),
    })),
  );
  return { folder: home.root, parts, free: await freeBytes(home.root) };
}
