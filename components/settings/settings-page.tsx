'use client';

import { useQuery } from '@tanstack/react-query';
import type { ComponentType } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { type Project, useTRPC } from '../lib/trpc';
import { ProjectFrame } from '../project/project-frame';
import { EnvironmentSection } from '../repository/environment-section';
import { BudgetSection } from '../steering/budget-section';
import { ReviewersSection } from '../team/reviewers-section';
import { Loaded } from '../ui/states';
import { NotifySection } from '../workflows/notify-section';
import { AgentsSection } from './agents-section';
import { CommandsSection } from './commands-section';
import { GatesSection } from './gates-section';
import { LimitsSection } from './limits-section';
import { PermissionsSection } from './permissions-section';
import { RepositorySection } from './repository-section';
import { RetireSection } from './retire-section';
import { RulesSection } from './rules-section';
import type { SectionProps } from './settings-form';
import { SettingsIndex } from './settings-index';
import { VariablesSection } from './variables-section';

const text = defineText({ title: say('Settings', '设置') });

/** By the name that links to each. */
const SECTIONS: Record<string, ComponentType<SectionProps>> = {
  repository: RepositorySection,
  commands: CommandsSection,
  environment: EnvironmentSection,
  variables: VariablesSection,
  agents: AgentsSection,
  gates: GatesSection,
  reviewers: ReviewersSection,
  permissions: PermissionsSection,
  rules: RulesSection,
  pace: LimitsSection,
  budget: BudgetSection,
  notifications: NotifySection,
  archive: RetireSection,
};
const IDS = Object.keys(SECTIONS);

function Sections({ project }: { project: Project }) {
  const query = useQuery(
    useTRPC().projects.setup.queryOptions({ projectId: project.id }, { gcTime: 0 }),
  );
  // A project whose repository or config cannot be read must still be able to go, or to be given
  // another base branch.
  if (query.isError && !query.data) {
    return (
      <>
        <Loaded query={{ ...query, data: undefined }}>{() => null}</Loaded>
        <RepositorySection project={project} />
        <RetireSection project={project} />
      </>
    );
  }
  return (
    <Loaded query={query}>
      {(setup) => (
        <div className="flex gap-6">
          <SettingsIndex ids={IDS} />
          <div className="flex min-w-0 flex-1 flex-col gap-8">
            {Object.entries(SECTIONS).map(([id, Section]) => (
              <div key={id} id={id} className="flex flex-col gap-8 empty:hidden">
                <Section project={project} setup={setup} />
              </div>
            ))}
          </div>
        </div>
      )}
    </Loaded>
  );
}

export function SettingsPage() {
  return (
    <ProjectFrame title={useText(text)('title')}>
      {(project) => <Sections project={project} />}
    </ProjectFrame>
  );
}
