'use client';

import { useMay } from '../team/rights';
import { NewRun } from './new-run';
import { ProjectFrame } from './project-frame';
import { RunList } from './run-list';

export function ProjectPage() {
  const may = useMay();
  return (
    <ProjectFrame>
      {(project) => (
        <>
          {!project.archived && may('member', project.id) && <NewRun project={project} />}
          <RunList projectId={project.id} />
        </>
      )}
    </ProjectFrame>
  );
}
