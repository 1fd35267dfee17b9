import { z } from 'zod';
import type { Story } from '../model/definitions/story';
import { type Message, errorText, say } from '../text/message';
import { findPlanFault } from './story';

export const FEATURE_LIST = 'feature_list.json';
export const PROGRESS_NOTES = 'claude-progress.txt';

const id = z.union([z.string().trim().min(1).max(120), z.number()]);
const entries = z.array(
  z.object({
    id: id.optional(),
    category: z.string().optional(),
    description: z.string().trim().min(1),
    steps: z.array(z.string()),
    depends_on: z.array(id).optional(),
    passes: z.boolean(),
  }),
);

/** `index` is its place in the file. */
type Feature = Story & { index: number };

export type FeatureList =
  { kind: 'features'; features: Feature[] } | { kind: 'fault'; reason: Message };

const fault = ({ en, zh }: Message): FeatureList => ({
  kind: 'fault',
  reason: say(`${FEATURE_LIST}: ${en}`, `${FEATURE_LIST}：${zh}`),
});

export function readFeatureList(text: string | undefined): FeatureList {
  if (text === undefined) return fault(say('it is not in the repository.', '仓库中没有该文件。'));
  let value: unknown;
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    return fault(
      say(`it is not valid JSON: ${errorText(error)}`, `不是有效的 JSON：${errorText(error)}`),
    );
  }
  const parsed = entries.safeParse(value);
  if (!parsed.success) {
    const faults = z.prettifyError(new z.ZodError(parsed.error.issues.slice(0, 10)));
    return fault(
      say(
        `it must be an array of {category, description, steps, passes}.\n${faults}`,
        `必须是 {category, description, steps, passes} 的数组。\n${faults}`,
      ),
    );
  }
  const features = parsed.data.map((entry, index): Feature => ({
    id: String(entry.id ?? `F-${String(index + 1).padStart(3, '0')}`),
    index,
    title: entry.description.replace(/\s+/g, ' ').slice(0, 120),
    description: entry.category
      ? `${entry.description}\n\nCategory: ${entry.category}`
      : entry.description,
    priority: 'P1',
    criteria: entry.steps,
    dependsOn: entry.depends_on?.map(String) ?? [],
    done: entry.passes,
  }));
  const graphFault = findPlanFault(features);
  if (graphFault) return fault(graphFault);
  const statesDependencies = parsed.data.some(({ depends_on }) => depends_on);
  return { kind: 'features', features: statesDependencies ? features : oneAfterAnother(features) };
}

/** One that passes already waits for nothing, so it cannot be a link of the chain. */
function oneAfterAnother(features: Feature[]): Feature[] {
  const open = features.filter(({ done }) => !done);
  const before = new Map(open.map((feature, position) => [feature, open[position - 1]]));
  return features.map((feature) => {
    const previous = before.get(feature);
    return previous ? { ...feature, dependsOn: [previous.id] } : feature;
  });
}

export function writeFeatureList(stories: Story[], statesDependencies: boolean): string {
  const list = stories.map(({ id, title, description, criteria, dependsOn, done }) => ({
    id,
    category: 'functional',
    description: description.includes(title) ? description : `${title}\n\n${description}`.trim(),
    steps: criteria,
    depends_on: statesDependencies ? dependsOn : undefined,
    passes: done ?? false,
  }));
  return `${JSON.stringify(list, null, 2)}\n`;
}
