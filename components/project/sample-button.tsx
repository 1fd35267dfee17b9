import { useMutation } from '@tanstack/react-query';
import { ChevronDown, FlaskConical } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Button, IconButton } from '../ui/button';
import { Menu, MenuItem } from '../ui/menu';
import { useOfferedWorkflows } from '../workflows/offered';

const text = defineText({
  sample: say('Try the sample', '试用示例'),
  more: say('Other pipelines', '其他流水线示例'),
});

export function SampleButton() {
  const t = useText(text);
  const trpc = useTRPC();
  const router = useRouter();
  const show = useMessage();
  const [, ...others] = useOfferedWorkflows();
  const sample = useMutation(trpc.projects.sample.mutationOptions());
  const start = (name?: string): void =>
    void sample.mutateAsync(name ? { name } : undefined).then(
      ({ runId }) => router.push(routes.run(runId)),
      () => undefined,
    );
  return (
    <span className="flex items-center gap-1">
      <Button busy={sample.isPending || sample.isSuccess} onClick={() => start()}>
        <FlaskConical />
        {t('sample')}
      </Button>
      <Menu
        trigger={
          <IconButton label={t('more')}>
            <ChevronDown />
          </IconButton>
        }
      >
        {others.map(({ name, title }) => (
          <MenuItem key={name} onSelect={() => start(name)}>
            {show(title)}
          </MenuItem>
        ))}
      </Menu>
    </span>
  );
}
