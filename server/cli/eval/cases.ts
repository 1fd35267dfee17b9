import fs from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { readYaml } from '../../definitions/yaml-file';
import { isGitUrl } from '../../git/origin';
import { configSchema } from '../../model/settings/settings';
import { ifMissing, namesIn } from '../../system/files';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';

const texts = z.union([z.string().transform((text) => [text]), z.array(z.string())]);

const expectationSchema = z.strictObject({
  status: z.enum(['done', 'blocked', 'waiting']).optional(),
  reason: z.string().optional(),
  stories: z.record(z.string(), z.string()).default({}),
  attempts: z.record(z.string(), z.int().min(0)).default({}),
  outputs: z.record(z.string(), texts).default({}),
  /** On the base branch afterwards: text that a file holds, or whether it exists. */
  files: z.record(z.string(), z.union([z.boolean(), texts])).default({}),
});
export type Expectation = z.infer<typeof expectationSchema>;

const caseSchema = z.strictObject({
  description: z.string().default(''),
  workflow: z.string(),
  repository: z.string(),
  commit: z.string().optional(),
  document: z.string().optional(),
  params: z.record(z.string(), z.unknown()).default({}),
  config: configSchema.default({}),
  files: z.record(z.string(), z.string()).default({}),
  /** It depends on what its own agent does, so `--agent` leaves it out. */
  scripted_only: z.boolean().default(false),
  expect: expectationSchema.prefault({}),
  /** Checked too, unless `--agent` is given. */
  expect_scripted: expectationSchema.optional(),
});
export type Case = z.infer<typeof caseSchema> & { name: string };

/** Paths in a case start at its folder. */
export async function readCases(folder: string): Promise<Case[]> {
  const files = (await namesIn(folder)).filter((file) => /\.ya?ml$/.test(file)).sort();
  return Promise.all(
    files.map(async (file) => {
      const name = path.join(folder, file);
      const { value, refuse } = readYaml(
        { name, text: await fs.readFile(name, 'utf8') },
        caseSchema,
      );
      const located = {
        repository: isGitUrl(value.repository)
          ? value.repository
          : path.resolve(folder, value.repository),
        document: value.document && path.resolve(folder, value.document),
      };
      for (const [field, place] of Object.entries(located)) {
        if (place && !isGitUrl(place) && !(await fs.stat(place).catch(ifMissing))) {
          refuse([{ at: [field], message: say(`There is no ${place}.`, `${place} 不存在。`) }]);
        }
      }
      return { ...value, ...located, name: path.parse(file).name };
    }),
  );
}

export function chooseCases(cases: Case[], names: string[], agent?: string): Case[] {
  const known = cases.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) {
    throw new Refusal(
      say(
        `There is no case "${unknown}". There are: ${known.join(', ')}.`,
        `没有名为“${unknown}”的用例。现有：${known.join(', ')}。`,
      ),
    );
  }
  const chosen = cases.filter(
    ({ name, scripted_only }) =>
      (names.length === 0 || names.includes(name)) && !(agent && scripted_only),
  );
  if (chosen.length === 0) {
    throw new Refusal(
      say(
        'Every chosen case needs its own scripted agent. Leave --agent out.',
        '所选用例都需要其自带的脚本智能体。请去掉 --agent。',
      ),
    );
  }
  return chosen;
}
