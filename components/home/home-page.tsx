'use client';

import { useQuery } from '@tanstack/react-query';
import { FolderGit2, Plus } from 'lucide-react';
import { say } from '@/server/text/message';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { ModelSignIn } from '../project/model-sign-in';
import { SampleButton } from '../project/sample-button';
import { Page } from '../shell/page';
import { Mentions } from '../team/mentions';
import { useMay } from '../team/rights';
import { Button } from '../ui/button';
import { Section } from '../ui/card';
import { Disclosure } from '../ui/disclosure';
import { Link } from '../ui/link';
import { Empty, Loaded } from '../ui/states';
import { NeedsYou } from './needs-you';
import { ProjectList } from './project-list';
import { Recaps } from './recaps';

const text = defineText({
  home: say('Home', '首页'),
  projects: say('Projects', '项目'),
  archived: say('Archived projects', '已归档的项目'),
  add: say('New project', '新建项目'),
  first: say('From a PRD to checked code', '从 PRD 到通过检查的代码'),
  how: say(
    'Add a repository and upload a PRD. Agents design, code and validate its stories, and you approve the plan and the delivery. The sample shows all of it with a scripted agent, and needs no Claude.',
    '添加仓库并上传 PRD，智能体会设计、编码并验证每个故事，由你审批计划和交付。示例使用脚本智能体演示全过程，无需 Claude。',
  ),
});

export function HomePage() {
  const t = useText(text);
  const projects = useQuery(useTRPC().projects.list.queryOptions());
  const isOwner = useMay()('owner');
  const add = (variant: 'primary' | 'secondary') =>
    isOwner && (
      <Button asChild variant={variant}>
        <Link href={routes.newProject}>
          <Plus />
          {t('add')}
        </Link>
      </Button>
    );
  return (
    <Page title={t('home')}>
      <h1 className="sr-only">{t('home')}</h1>
      <Loaded query={projects}>
        {(list) =>
          list.length === 0 ? (
            <>
              <Empty
                icon={<FolderGit2 />}
                title={t('first')}
                actions={
                  <>
                    {add('primary')}
                    {isOwner && <SampleButton />}
                  </>
                }
                className="py-20"
              >
                {t('how')}
              </Empty>
              {isOwner && <ModelSignIn />}
            </>
          ) : (
            <>
              <Mentions />
              <NeedsYou />
              <Recaps />
              <Section title={t('projects')} actions={add('secondary')}>
                <ProjectList projects={list.filter(({ archived }) => !archived)} />
              </Section>
              {list.some(({ archived }) => archived) && (
                <Disclosure summary={t('archived')} summaryClassName="mb-3 font-medium text-muted">
                  <ProjectList projects={list.filter(({ archived }) => archived)} />
                </Disclosure>
              )}
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
