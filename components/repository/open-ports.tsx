import { useMutation, useQuery } from '@tanstack/react-query';
import { toast } from 'sonner';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { RowForm } from '../team/form';
import { useMay } from '../team/rights';
import { Button } from '../ui/button';
import { Field, Input } from '../ui/field';

const text = defineText({
  label: say(
    "Open ports of the runner's machine (owner only)",
    '开放的执行器本机端口（仅限所有者）',
  ),
  save: say('Save ports', '保存端口'),
  saved: say('Saved.', '已保存。'),
});

/** The ports of the host's loopback that the project's agents and checks can reach. */
export function OpenPorts({ projectId }: { projectId: string }) {
  const t = useText(text);
  const { repository } = useTRPC();
  const isOwner = useMay()('owner');
  const listed = useQuery(repository.ports.queryOptions({ projectId })).data?.join(', ');
  const save = useMutation(
    repository.allowPorts.mutationOptions({ onSuccess: () => void toast.success(t('saved')) }),
  );
  if (listed === undefined) return null;
  const portsIn = (typed: string): number[] => typed.match(/\d+/g)?.map(Number) ?? [];
  return (
    <RowForm onSend={(field) => save.mutate({ projectId, ports: portsIn(field('ports')) })}>
      <Field label={t('label')}>
        <Input
          key={listed}
          name="ports"
          pattern="[\d\s,]*"
          placeholder="5432, 6379"
          defaultValue={listed}
          disabled={!isOwner}
        />
      </Field>
      {isOwner && (
        <Button type="submit" busy={save.isPending}>
          {t('save')}
        </Button>
      )}
    </RowForm>
  );
}
