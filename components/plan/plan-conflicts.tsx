import { say } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import { useMayInRun } from '../team/rights';
import { Button } from '../ui/button';
import { List, Section } from '../ui/card';
import { Disclosure } from '../ui/disclosure';
import { putBack } from './operations';
import { StoryDetails } from './plan-stories';
import { useShown } from './show-more';
import { type Plan, useEditor } from './use-plan';

const text = defineText({
  title: say('Conflicts with edits', '与手动修改的冲突'),
  why: say('Approving accepts each as it is settled here.', '批准即表示接受此处的每项处理结果。'),
  lost: say('The version that gave way', '被取代的版本'),
  putBack: say('Use this version of {id}', '改用 {id} 的这个版本'),
});

export function PlanConflicts({ runId, plan }: { runId: string; plan: Plan }) {
  const t = useText(text);
  const show = useMessage();
  const editor = useEditor(runId, plan);
  const mayEdit = useMayInRun(runId);
  const [shown, more] = useShown(plan.conflicts);
  if (plan.status !== 'gate' || shown.length === 0) return null;
  return (
    <Section title={t('title')} description={t('why')}>
      <List>
        {shown.map(({ id, text: words, lost }, index) => (
          <li key={index} className="flex flex-col gap-1 bg-warn-soft px-3 py-2.5 wrap-anywhere">
            {show(words)}
            {lost && (
              <Disclosure summary={t('lost')} summaryClassName="py-1 font-medium">
                <div className="flex flex-col items-start gap-2 rounded-md border bg-raised p-3">
                  <p className="font-medium">{lost.title}</p>
                  <StoryDetails story={lost} />
                  {mayEdit && (
                    <Button
                      size="small"
                      busy={editor.busy}
                      onClick={() => void editor.save(putBack(plan.stories, lost))}
                    >
                      {t('putBack', { id })}
                    </Button>
                  )}
                </div>
              </Disclosure>
            )}
          </li>
        ))}
      </List>
      {more}
    </Section>
  );
}
