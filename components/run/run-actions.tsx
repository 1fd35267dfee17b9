import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import type { ComponentType } from 'react';
import { say } from '@/server/text/message';
import { OpenAppButton } from '../apps/open-app-button';
import { defineText, useText } from '../lib/text';
import { type Run, useTRPC } from '../lib/trpc';
import { RestartFromGate } from '../pipelines/gate-track';
import { ExportLink, PlanLink } from '../plan/plan-actions';
import { CorrectCommands } from '../repository/correct-commands';
import { RunControls } from '../steering/run-controls';
import { useMayInRun } from '../team/rights';
import { Button } from '../ui/button';

const text = defineText({ resume: say('Resume', '继续运行') });

function ResumeButton({ run }: { run: Run }) {
  const t = useText(text);
  const maySteer = useMayInRun(run.id);
  const resume = useMutation(useTRPC().runs.resume.mutationOptions());
  return (
    maySteer &&
    run.resumable && (
      <Button busy={resume.isPending} onClick={() => resume.mutate({ runId: run.id })}>
        <Play />
        {t('resume')}
      </Button>
    )
  );
}

/** The buttons in a run's heading. Each decides for itself whether it applies. */
export const RUN_ACTIONS: ComponentType<{ run: Run }>[] = [
  CorrectCommands,
  ResumeButton,
  RestartFromGate,
  OpenAppButton,
  PlanLink,
  ExportLink,
  RunControls,
];
