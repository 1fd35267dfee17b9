import { asText, isRecord } from '@/server/text/expressions/references';
import { PlainText } from '../content/document';
import { Markdown } from '../content/markdown';

const MAX_CHARACTERS = 20_000;

const shown = (value: unknown): string => {
  const text = asText(value);
  return text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}\n…` : text;
};

export const fieldsIn = (outputs: unknown): [string, unknown][] =>
  Object.entries(isRecord(outputs) ? outputs : {}).filter(
    ([name, value]) => name !== 'status' && !['', '[]', '{}'].includes(asText(value)),
  );

/**
 * A result for reading. With `prose`, its texts are an agent's Markdown, and not a command's
 * output.
 */
export function OutputFields({ outputs, prose }: { outputs: unknown; prose: boolean }) {
  return (
    <dl className="flex min-w-0 flex-col gap-3">
      {fieldsIn(outputs).map(([name, value]) => {
        const texts = [value].flat();
        const isProse = prose && texts.every((each) => typeof each === 'string');
        return (
          <div key={name} className="flex min-w-0 flex-col gap-1">
            <dt className="text-xs font-medium text-muted">{name}</dt>
            <dd>
              {isProse ? (
                <Markdown className="max-w-3xl">
                  {shown(
                    Array.isArray(value)
                      ? texts.map((each) => `- ${each.replaceAll('\n', '\n  ')}`).join('\n')
                      : value,
                  )}
                </Markdown>
              ) : (
                <PlainText>{shown(value)}</PlainText>
              )}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
