'use client';

import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { Page, PageHeading } from '../shell/page';
import { Doctor } from './doctor';
import { ModelSignIn } from './model-sign-in';
import { NewProjectForm } from './new-project-form';
import { SampleButton } from './sample-button';

const text = defineText({
  title: say('New project', '新建项目'),
  about: say(
    'Agents work in their own copies. Your base branch moves only on delivery.',
    '智能体在各自的副本中工作，你的基础分支只在交付时才会变动。',
  ),
});

export function NewProjectPage() {
  const t = useText(text);
  return (
    <Page title={t('title')} needs="owner">
      <PageHeading title={t('title')} actions={<SampleButton />}>
        {t('about')}
      </PageHeading>
      <NewProjectForm />
      <ModelSignIn />
      <Doctor />
    </Page>
  );
}
