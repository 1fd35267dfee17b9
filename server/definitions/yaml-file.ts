import { type Document, LineCounter, isMap, isNode, isScalar, parseDocument } from 'yaml';
import type { z } from 'zod';
import { type Message, errorText, joinMessages, say, verbatim } from '../text/message';
import { TOO_DEEP, isNestedTooDeeply } from '../text/nesting';
import { Refusal } from '../text/refusal';
import { schemaMistakes } from './schema-mistakes';

export interface SourceFile {
  /** As a person would find it, for messages. */
  readonly name: string;
  readonly text: string;
}

export interface Mistake {
  at: readonly PropertyKey[];
  message: Message;
}

export interface YamlFile<T> {
  value: T;
  /** Throws with the file and line of each mistake, if there are any. */
  refuse: (mistakes: Mistake[]) => void;
}

const QUOTE_IT = say(
  'Inside { } or [ ], put quotes around a value that has ${…} in it.',
  '在 { } 或 [ ] 中，含有 ${…} 的值需要加引号。',
);

function offsetOf(document: Document, at: readonly PropertyKey[]): number {
  if (at.length === 0) return 0;
  const parent = document.getIn(at.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === at.at(-1))?.key
    : document.getIn(at, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, at.slice(0, -1));
}

/** Every workflow reads the same built-in skills. */
const documents = new WeakMap<SourceFile, { document: Document; lineCounter: LineCounter }>();

function parse(file: SourceFile): { document: Document; lineCounter: LineCounter } {
  const lineCounter = new LineCounter();
  const parsed = documents.get(file) ?? {
    document: parseDocument(file.text, { lineCounter, prettyErrors: false }),
    lineCounter,
  };
  documents.set(file, parsed);
  return parsed;
}

export function readYaml<T>(file: SourceFile, schema: z.ZodType<T>): YamlFile<T> {
  const { name, text } = file;
  const { document, lineCounter } = parse(file);
  const located = (offset: number, { en, zh }: Message): Message => {
    const place = `${name}:${Math.max(1, lineCounter.linePos(offset).line)}`;
    return say(`${place}: ${en}`, `${place}: ${zh}`);
  };
  const refuse = (mistakes: Mistake[]): void => {
    const placed = mistakes
      .map(({ at, message }) => ({ offset: offsetOf(document, at), message }))
      .sort((a, b) => a.offset - b.offset);
    if (placed.length > 0) {
      throw new Refusal(
        joinMessages(placed.map(({ offset, message }) => located(offset, message))),
      );
    }
  };

  const isTooDeep = document.errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION');
  if (isTooDeep) refuse([{ at: [], message: TOO_DEEP }]);
  const syntax = document.errors.map(({ pos: [offset], message }) =>
    located(offset, text.startsWith('${', offset - 1) ? QUOTE_IT : verbatim(message)),
  );
  if (syntax.length > 0) throw new Refusal(joinMessages(syntax));
  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    refuse([{ at: [], message: verbatim(errorText(error)) }]);
  }
  if (isNestedTooDeeply(data)) refuse([{ at: [], message: TOO_DEEP }]);
  const parsed = schema.safeParse(data);
  if (!parsed.success) refuse(schemaMistakes(schema, data, parsed.error.issues));
  return { value: parsed.data as T, refuse };
}

/**
 * Gives what `read` gives. If it refuses, the reason is added to `faults`, so that one mistake does
 * not hide the next.
 */
export function noting<T>(faults: Message[], read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    faults.push(error.text);
    return undefined;
  }
}
