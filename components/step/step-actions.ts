import type { ComponentType } from 'react';
import { OpenStoryAppButton } from '../apps/open-app-button';
import type { Run, StepDetail } from '../lib/trpc';
import { StoryControls } from '../steering/story-controls';

/** The buttons in the heading of a story or a step. Each decides for itself whether it applies. */
export const STEP_ACTIONS: ComponentType<{ run: Run; step: StepDetail }>[] = [
  OpenStoryAppButton,
  StoryControls,
];
