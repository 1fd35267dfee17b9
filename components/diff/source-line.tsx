import { common, createLowlight } from 'lowlight';
import { type ReactNode, memo } from 'react';

type Lowlight = ReturnType<typeof createLowlight>;

/** Setting up its languages takes a while, and most pages show no code. */
let lowlight: Lowlight | undefined;
const LONGEST_HIGHLIGHTED = 400;

type Token = ReturnType<Lowlight['highlight']>['children'][number];

function render(token: Token, index: number): ReactNode {
  if (token.type !== 'element') return token.type === 'text' ? token.value : null;
  return (
    <span key={index} className={[token.properties.className].flat().join(' ')}>
      {token.children.map(render)}
    </span>
  );
}

/** Each line is coloured by itself, since a diff does not hold what comes before it. */
export const SourceLine = memo(function SourceLine({ file, text }: { file: string; text: string }) {
  lowlight ??= createLowlight(common);
  const language = file.slice(file.lastIndexOf('.') + 1);
  return lowlight.registered(language) && text.length <= LONGEST_HIGHLIGHTED
    ? lowlight.highlight(language, text).children.map(render)
    : text;
});
