import { useMutation } from '@tanstack/react-query';
import { ChevronDown, FlaskConical } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Button, IconButton } from '../ui/button';
import { Menu, MenuItem } from '../ui/menu';

const text = defineText({
  sample: ['Try the sample', '试用示例'],
  more: ['Other pipelines', '其他流水线示例'],
  refactor: ['Migrate a module', '迁移模块'],
  features: ['Grow an app', '生成应用'],
  task: ['One small request', '一个小请求'],
});

export function SampleButton() {
  const t = useText(text);
  const trpc = useTRPC();
  const router = useRouter();
  const sample = useMutation(trpc.projects.sample.mutationOptions());
  const start = (name: string): void =>
    void sample.mutateAsync({ name }).then(
      ({ runId }) => router.push(routes.run(runId)),
      () => undefined,
    );
  return (
    <span className="flex items-center gap-1">
      <Button busy={sample.isPending || sample.isSuccess} onClick={() => start('prd')}>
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
        {(['refactor', 'features', 'task'] as const).map((name) => (
          <MenuItem key={name} onSelect={() => start(name)}>
            {t(name)}
          </MenuItem>
        ))}
      </Menu>
    </span>
  );
}
