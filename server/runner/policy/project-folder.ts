import path from 'node:path';
import { type Message, say } from '../../text/message';

const LOCK_FILE = /(?:[.-]lock(?:\.json|\.yaml|b)?|^npm-shrinkwrap\.json|^go\.work\.sum)$/;

/**
 * Why a project that is one folder of its repository may not change this file, if it may not. The
 * lock file of a workspace above it follows from its own manifest.
 */
export function outsideProject(folder: string | undefined, file: string): Message | undefined {
  if (!folder || file.startsWith(`${folder}/`)) return undefined;
  const { dir, base } = path.posix.parse(file);
  const isAbove = dir === '' || folder.startsWith(`${dir}/`);
  if (isAbove && LOCK_FILE.test(base)) return undefined;
  return say(
    `${file} is outside the project, which is the folder ${folder}.`,
    `${file} 不在项目内；本项目是文件夹 ${folder}。`,
  );
}
