import { z } from 'zod';
import { type Values, isRecord } from '../text/expressions/references';
import { say } from '../text/message';
import { describeIssue } from '../text/schema-issues';
import { withSuggestion } from './suggest';
import type { Mistake } from './yaml-file';

/** What a file may say, as editors want it. */
export const jsonSchemaOf = (schema: z.ZodType): Values =>
  z.toJSONSchema(schema, { io: 'input', target: 'draft-7', unrepresentable: 'any' });

/** A node of a JSON Schema with its references followed and its alternatives spread out. */
function alternatives(node: unknown, root: Values): Values[] {
  if (!isRecord(node)) return [];
  if (typeof node.$ref === 'string') {
    return alternatives(
      node.$ref
        .split('/')
        .slice(1)
        .reduce<unknown>((inner, key) => (inner as Values)[key], root),
      root,
    );
  }
  return [
    node,
    ...[node.anyOf, node.oneOf, node.allOf].flat().flatMap((option) => alternatives(option, root)),
  ];
}

function nodesAt(schema: z.ZodType, at: readonly PropertyKey[]): Values[] {
  const root = jsonSchemaOf(schema);
  const inside = (node: Values, key: PropertyKey): unknown =>
    typeof key === 'number'
      ? node.items
      : ((node.properties as Values | undefined)?.[String(key)] ?? node.additionalProperties);
  return at.reduce<Values[]>(
    (nodes, key) => nodes.flatMap((node) => alternatives(inside(node, key), root)),
    alternatives(root, root),
  );
}

/** Zod's issues in a person's words, each with a way out. */
export function schemaMistakes(
  schema: z.ZodType,
  data: unknown,
  issues: z.core.$ZodIssue[],
  above: PropertyKey[] = [],
): Mistake[] {
  return issues.flatMap((issue): Mistake[] => {
    const at = [...above, ...issue.path];
    const name = String(at.findLast((key) => typeof key === 'string') ?? '');
    const value = at.reduce<unknown>(
      (inner, key) => (inner as Record<PropertyKey, unknown> | undefined)?.[key],
      data,
    );
    if (issue.code === 'unrecognized_keys') {
      const known = [
        ...new Set(nodesAt(schema, at).flatMap(({ properties }) => Object.keys(properties ?? {}))),
      ];
      return issue.keys.map((key) => ({
        at: [...at, key],
        message: withSuggestion(
          say(`There is no key "${key}" here.`, `此处没有“${key}”这个键。`),
          key,
          known.filter((each) => each !== key),
        ),
      }));
    }
    // Of several forms, the one that was meant is the one whose outer type fits.
    const meant =
      issue.code === 'invalid_union'
        ? issue.errors.find((form) =>
            form.every(({ code, path }) => code !== 'invalid_type' || path.length > 0),
          )
        : undefined;
    if (meant) return schemaMistakes(schema, data, meant, at);
    if (value === undefined) {
      return [{ at, message: say(`"${name}" is missing. Add it.`, `缺少“${name}”，请添加。`) }];
    }

    const choices = nodesAt(schema, at)
      .flatMap((node) => node.enum ?? node.const ?? [])
      .map(String);
    if (choices.length > 0 && typeof value === 'string') {
      return [
        {
          at,
          message: withSuggestion(
            say(`${name} cannot be "${value}".`, `${name} 不能是“${value}”。`),
            value,
            choices,
          ),
        },
      ];
    }
    return [{ at, message: describeIssue(issue, name) }];
  });
}
