import type { z } from 'zod';
import type { Definitions } from '../../model/definitions/definitions';
import type { Job } from '../../model/protocol/job';
import {
  MIN_SECRET_CHARACTERS,
  type Variable,
  namesReferredTo,
  variableSchema,
} from '../../model/settings/variable';
import { keyIn, seal, unseal } from '../../system/sealing';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';

type Row = { projectId: string; name: string; sealed: string };

const placeOf = ({ projectId, name }: Omit<Row, 'sealed'>): string => `${projectId}/${name}`;
const rowsOf = ({ db }: Control, projectId: string) =>
  db.variable.findMany({ where: { projectId }, orderBy: { name: 'asc' } });

function valueOf(control: Control, row: Row): string {
  const value = unseal(keyIn(control.home.secret), placeOf(row), row.sealed);
  if (value !== undefined) return value;
  throw new Refusal(
    say(
      `The variable ${row.name} was encrypted with another key. Restore ${control.home.secret}, or set the variable again in the project's settings.`,
      `变量 ${row.name} 是用另一把密钥加密的。请恢复 ${control.home.secret}，或在项目设置中重新设置该变量。`,
    ),
  );
}

/** Adds or replaces a variable. The next attempt gets it, also in a run that has started. */
export async function setVariable(
  control: Control,
  projectId: string,
  given: z.input<typeof variableSchema>,
): Promise<void> {
  const { name, value, kind } = variableSchema.parse(given);
  if (kind !== 'plain' && value.trim().length < MIN_SECRET_CHARACTERS) {
    throw new Refusal(
      say(
        `${name} is too short to be kept secret: that needs ${MIN_SECRET_CHARACTERS} characters. Save it as a plain variable.`,
        `${name} 太短，无法保密：至少需要 ${MIN_SECRET_CHARACTERS} 个字符。请将其保存为普通变量。`,
      ),
    );
  }
  const fields = {
    kind,
    sealed: seal(keyIn(control.home.secret), placeOf({ projectId, name }), value),
  };
  await control.db.variable.upsert({
    where: { projectId_name: { projectId, name } },
    create: { projectId, name, ...fields },
    update: fields,
  });
}

export async function removeVariable(
  { db }: Control,
  projectId: string,
  name: string,
): Promise<void> {
  await db.variable.deleteMany({ where: { projectId, name } });
}

/** For people: only a plain variable has its value. */
export async function listVariables(
  control: Control,
  projectId: string,
): Promise<(Omit<Variable, 'value'> & { value?: string })[]> {
  const rows = await rowsOf(control, projectId);
  const key = keyIn(control.home.secret);
  return rows.map((row) => ({
    name: row.name,
    kind: row.kind,
    value: row.kind === 'plain' ? unseal(key, placeOf(row), row.sealed) : undefined,
  }));
}

/** For the server's own use, such as checking a webhook's signature. Never send it to a browser. */
export async function readVariable(
  control: Control,
  projectId: string,
  name: string,
): Promise<string | undefined> {
  const row = await control.db.variable.findUnique({
    where: { projectId_name: { projectId, name } },
  });
  return row ? valueOf(control, row) : undefined;
}

export async function readVariables(control: Control, projectId: string): Promise<Variable[]> {
  return (await rowsOf(control, projectId)).map((row) => ({
    name: row.name,
    kind: row.kind,
    value: valueOf(control, row),
  }));
}

/**
 * A secret that an agent's file or an MCP server names is that one's key: no other child gets it.
 */
export async function variablesFor(
  control: Control,
  projectId: string,
  { agents, skills }: Definitions,
  { agent, skill, secondCheck }: Pick<Job, 'agent' | 'skill' | 'secondCheck'>,
): Promise<Job['variables']> {
  const namedBy = (each: unknown): string[] => namesReferredTo([JSON.stringify(each)]);
  const ofAgents = namedBy([agents, Object.values(skills).map(({ mcp_servers }) => mcp_servers)]);
  const ofThisAgent = namedBy([agent, secondCheck, skill.mcp_servers]);
  return (await readVariables(control, projectId))
    .map((variable) =>
      variable.kind === 'secret' && ofAgents.includes(variable.name)
        ? { ...variable, kind: 'private' as const }
        : variable,
    )
    .filter(({ name, kind }) => kind !== 'private' || ofThisAgent.includes(name));
}
