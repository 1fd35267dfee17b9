import { ImageOff } from 'lucide-react';
import { type ComponentProps, Suspense, lazy, memo } from 'react';
import ReactMarkdown, { type Components, type ExtraProps } from 'react-markdown';
import rehypeHighlight from 'rehype-highlight';
import remarkGfm from 'remark-gfm';
import { cn } from '../lib/cn';

const Diagram = lazy(() => import('./diagram'));

/** The highlighter sets up every language for each text, so one without code goes without it. */
const FENCE = /```|~~~/;

function CodeBlock({ node, children }: ComponentProps<'pre'> & ExtraProps) {
  const plain = <pre tabIndex={0}>{children}</pre>;
  const code = node?.children[0];
  const source =
    code?.type === 'element' && String(code.properties.className).includes('language-mermaid')
      ? code.children[0]
      : undefined;
  return source?.type === 'text' ? (
    <Suspense fallback={plain}>
      <Diagram source={source.value} fallback={plain} />
    </Suspense>
  ) : (
    plain
  );
}

const COMPONENTS: Components = {
  pre: CodeBlock,
  table: ({ children }) => (
    <div tabIndex={0} className="overflow-x-auto">
      <table>{children}</table>
    </div>
  ),
  input: ({ checked }) => <span>{checked ? '☑' : '☐'}</span>,
};

interface MarkdownProps {
  children: string;
  /**
   * Addresses on this server, by the name that the text knows them under. No other image is
   * fetched.
   */
  files?: Record<string, string>;
  className?: string;
}

/** Text from an agent, a PRD or a person. HTML in it is shown as text. */
export const Markdown = memo(function Markdown({ children, files = {}, className }: MarkdownProps) {
  const addresses = new Map(Object.entries(files));
  const own = (url: unknown): string | undefined => addresses.get(String(url).replace(/^\.\//, ''));
  const components: Components = {
    ...COMPONENTS,
    a({ href = '', children: label }) {
      const address = /^(https?:\/\/|mailto:)/i.test(href) ? href : own(href);
      return address ? (
        <a href={address} target="_blank" rel="noreferrer">
          {label}
        </a>
      ) : (
        <span>{label}</span>
      );
    },
    img: ({ src, alt = '' }) =>
      own(src) ? (
        <img src={own(src)} alt={alt} className="max-h-96 rounded-md border" />
      ) : (
        <span className="inline-flex items-center gap-1 text-muted">
          <ImageOff />
          {alt || String(src)}
        </span>
      ),
  };
  return (
    <div className={cn('prose min-w-0', className)}>
      <ReactMarkdown
        remarkPlugins={[remarkGfm]}
        rehypePlugins={FENCE.test(children) ? [rehypeHighlight] : []}
        components={components}
        urlTransform={decodeUrl}
      >
        {children}
      </ReactMarkdown>
    </div>
  );
});

/** The parser escapes a name such as `截图.png`. Which addresses are safe is decided above. */
function decodeUrl(url: string): string {
  try {
    return URL.canParse(url) ? url : decodeURI(url);
  } catch {
    return url;
  }
}
