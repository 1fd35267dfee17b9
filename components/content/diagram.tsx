import { renderMermaidSVG } from 'beautiful-mermaid';
import { type ReactNode, useMemo } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';

const text = defineText({ diagram: say('Diagram', '图表') });

/** Layout holds the page up, so a larger diagram is shown as its source. */
const MAX_SOURCE_LENGTH = 6000;

function draw(source: string): string | undefined {
  if (source.length > MAX_SOURCE_LENGTH) return undefined;
  try {
    return renderMermaidSVG(source, { padding: 16 }).replace(/@import url\(.*?\);/g, '');
  } catch {
    return undefined;
  }
}

/** A Mermaid diagram. As an image, its SVG can neither run a script nor fetch anything. */
export default function Diagram({ source, fallback }: { source: string; fallback: ReactNode }) {
  const t = useText(text);
  const svg = useMemo(() => draw(source), [source]);
  return svg ? (
    <img
      src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
      alt={`${t('diagram')}: ${source}`}
      className="max-w-full rounded-md border bg-white"
    />
  ) : (
    fallback
  );
}
