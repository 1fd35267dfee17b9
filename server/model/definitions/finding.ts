import { z } from 'zod';

const SEVERITIES = ['critical', 'major', 'minor'] as const;

export const findingSchema = z.object({
  severity: z.enum(SEVERITIES),
  file: z.string(),
  line: z.int().min(1).optional(),
  summary: z.string().trim().min(1).describe('What goes wrong, and for whom.'),
  fix: z.string().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

export const placeSchema = z.object({
  file: z.string().min(1).describe("From the repository's root."),
  line: z.int().min(1),
  score: z.number().min(0).max(1),
  why: z.string(),
});
export type CodePlace = z.infer<typeof placeSchema>;

export const blocks = ({ severity }: Finding): boolean => severity !== 'minor';

/** Gravest first. Findings on one line become one, with the gravest grade and everyone's words. */
export function mergeFindings(findings: Finding[]): Finding[] {
  const merged = new Map<string, Finding>();
  const join = (kept = '', more = ''): string =>
    kept.toLowerCase().includes(more.toLowerCase()) ? kept : `${kept} ${more}`.trim();
  for (const finding of findings.toSorted(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  )) {
    const key = JSON.stringify([finding.file, finding.line ?? finding.summary.toLowerCase()]);
    const kept = merged.get(key);
    merged.set(
      key,
      kept
        ? {
            ...kept,
            summary: join(kept.summary, finding.summary),
            fix: join(kept.fix, finding.fix) || undefined,
          }
        : finding,
    );
  }
  return [...merged.values()];
}
