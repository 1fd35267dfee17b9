import { common, createLowlight } from 'lowlight';
import { type ReactNode, memo } from 'react';
import { type Span, changedWords } from './words';

type Lowlight = ReturnType<typeof createLowlight>;

/** Setting up its languages takes a while, and most pages show no code. */
let lowlight: Lowlight | undefined;
const LONGEST_HIGHLIGHTED = 400;

type Token = ReturnType<Lowlight['highlight']>['children'][number];

/** Each line is coloured by itself, since a diff does not hold what comes before it. */
function tokensOf(text: string, file: string | undefined): Token[] {
  const plain: Token[] = [{ type: 'text', value: text }];
  if (!file || text.length > LONGEST_HIGHLIGHTED) return plain;
  lowlight ??= createLowlight(common);
  const language = file.slice(file.lastIndexOf('.') + 1);
  return lowlight.registered(language) ? lowlight.highlight(language, text).children : plain;
}

/** `value` starts at `offset` in its line. */
function withMarks(value: string, offset: number, spans: Span[]): ReactNode[] {
  const pieces: ReactNode[] = [];
  let done = 0;
  for (const span of spans) {
    const start = Math.max(span[0] - offset, 0);
    const end = Math.min(span[1] - offset, value.length);
    if (start >= end) continue;
    pieces.push(
      value.slice(done, start),
      <mark key={start} className="bg-(--changed) text-inherit">
        {value.slice(start, end)}
      </mark>,
    );
    done = end;
  }
  return [...pieces, value.slice(done)];
}

interface SourceLineProps {
  text: string;
  /** Gives the language. */
  file?: string;
  /** Words that it lacks are marked, in the colour `--changed`. */
  counterpart?: string;
}

export const SourceLine = memo(function SourceLine({ text, file, counterpart }: SourceLineProps) {
  return renderTokens(tokensOf(text, file), counterpart ? changedWords(text, counterpart) : []);
});

function renderTokens(tokens: Token[], spans: Span[]): ReactNode {
  let offset = 0;
  function render(token: Token, index: number): ReactNode {
    if (token.type === 'element') {
      return (
        <span key={index} className={[token.properties.className].flat().join(' ')}>
          {token.children.map(render)}
        </span>
      );
    }
    if (token.type !== 'text') return null;
    const pieces = withMarks(token.value, offset, spans);
    offset += token.value.length;
    return pieces;
  }
  return tokens.map(render);
}
