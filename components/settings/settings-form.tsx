import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { type Inputs, type Project, type ProjectSetup, useTRPCClient } from '../lib/trpc';
import { Button } from '../ui/button';
import { Section } from '../ui/card';
import { ErrorNotice } from '../ui/notice';
import { mergeSettings } from './merge-settings';

const text = defineText({
  save: say('Save', '保存'),
  saved: say('Saved. It applies from the next run.', '已保存，从下一次运行起生效。'),
});

/** `project.config` is what was set in the dashboard; `setup.settings` is what a run would get. */
export interface SectionProps {
  project: Project;
  setup: ProjectSetup;
}

type Changes = Omit<Inputs['projects']['update'], 'projectId'>;

interface SettingsFormProps {
  project: Project;
  title: string;
  description?: string;
  /** What Save writes. Keys of `config` that it leaves out keep their values. */
  changes: Changes;
  actions?: ReactNode;
  children: ReactNode;
}

export function SettingsForm({
  project: { id: projectId, config: stored },
  title,
  description,
  changes,
  actions,
  children,
}: SettingsFormProps) {
  const t = useText(text);
  const client = useTRPCClient();
  const [opened] = useState(stored);
  const [shown, setShown] = useState(changes);
  const save = useMutation({
    meta: { quiet: true },
    scope: { id: `settings ${projectId}` },
    async mutationFn({ config = {}, ...fields }: Changes) {
      const current = await client.projects.get.query({ projectId });
      const edited = Object.entries(fields).filter(
        ([key, value]) => value !== shown[key as keyof Changes],
      );
      await client.projects.update.mutate({
        projectId,
        ...Object.fromEntries(edited),
        config: mergeSettings({
          opened,
          shown: shown.config ?? {},
          typed: config,
          stored: current.config,
        }),
      });
    },
    onSuccess(_, saved) {
      setShown(saved);
      toast.success(t('saved'));
    },
  });
  return (
    <Section title={title} description={description}>
      <form
        className="overflow-hidden rounded-lg border"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate(changes);
        }}
      >
        <div className="flex flex-col gap-4 p-5">
          {children}
          <ErrorNotice error={save.error} />
        </div>
        <div className="flex justify-end gap-2 border-t bg-subtle px-5 py-2.5">
          {actions}
          <Button type="submit" busy={save.isPending}>
            {t('save')}
          </Button>
        </div>
      </form>
    </Section>
  );
}
