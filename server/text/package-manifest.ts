import { z } from 'zod';

const table = z.record(z.string(), z.string()).catch({});
const manifestSchema = z.object({
  scripts: table,
  dependencies: table,
  devDependencies: table,
  packageManager: z.string().catch(''),
  workspaces: z.unknown().optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** A `package.json`, unless it is missing or broken. */
export function parseManifest(text: string | undefined): Manifest | undefined {
  try {
    return manifestSchema.parse(JSON.parse(text ?? ''));
  } catch {
    return undefined;
  }
}

export const usesPackage = ({ dependencies, devDependencies }: Manifest, name: string): boolean =>
  name in dependencies || name in devDependencies;
