import { useMutation, useQuery } from '@tanstack/react-query';
import { useParams } from 'next/navigation';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { pageOfStep } from '../run/event-list';
import { Button } from '../ui/button';
import { List, Section } from '../ui/card';
import { Link } from '../ui/link';
import { Row } from './rows';

const text = defineText({
  title: say('Mentions', '提到你的评论'),
  mentioned: say('{author} mentioned you in {run}', '{author} 在 {run} 中提到了你'),
  done: say('Done', '知道了'),
});

export function Mentions() {
  const t = useText(text);
  const trpc = useTRPC();
  const mentions =
    useQuery(trpc.account.mentions.queryOptions(undefined, { meta: { live: true } })).data ?? [];
  const dismiss = useMutation(trpc.account.dismissMention.mutationOptions());
  if (mentions.length === 0) return null;
  return (
    <Section title={t('title')}>
      <List>
        {mentions.map(({ remarkId, author, text: words, runId, runTitle, path, isAtGate }) => (
          <Row
            key={remarkId}
            title={
              <Link
                href={isAtGate ? routes.decide(runId, path) : routes.step(runId, pageOfStep(path))}
                className="hover:underline"
              >
                {t('mentioned', { author, run: runTitle })}
              </Link>
            }
            detail={<p className="line-clamp-3">{words}</p>}
          >
            <Button size="small" onClick={() => dismiss.mutate({ remarkId })}>
              {t('done')}
            </Button>
          </Row>
        ))}
      </List>
    </Section>
  );
}

/** Offers colleagues while the words end in an unfinished `@name`. */
export function MentionChoices({
  words,
  onChoose,
}: {
  words: string;
  onChoose(words: string): void;
}) {
  const trpc = useTRPC();
  const { runId = '' } = useParams<{ runId?: string }>();
  const typed = /(?<!\w)@([^\s@]*)$/.exec(words)?.[1]?.toLowerCase();
  const enabled = typed !== undefined && runId !== '';
  const projectId = useQuery(trpc.runs.get.queryOptions({ runId }, { enabled })).data?.project.id;
  const members =
    useQuery(
      trpc.people.members.queryOptions(
        { projectId: projectId ?? '' },
        { enabled: enabled && projectId !== undefined },
      ),
    ).data ?? [];
  if (!enabled) return null;
  return (
    <div
      className="flex flex-wrap gap-1.5 empty:hidden"
      onPointerDown={(event) => event.preventDefault()}
    >
      {members
        .filter(({ name }) => name.toLowerCase().includes(typed))
        .slice(0, 6)
        .map(({ id, name }) => (
          <Button
            key={id}
            size="small"
            onClick={() => onChoose(`${words.slice(0, words.lastIndexOf('@'))}@${name} `)}
          >
            @{name}
          </Button>
        ))}
    </div>
  );
}
