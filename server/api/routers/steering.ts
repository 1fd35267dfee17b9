import { z } from 'zod';
import { deliverSoFar } from '../../control/delivery/early';
import { dropStory, droppedWith } from '../../control/delivery/drop';
import { revertStory, revertedWith } from '../../control/delivery/revert';
import { chooseDelivery, waysToDeliver } from '../../control/delivery/ways';
import { tellAgent } from '../../control/gates/messages';
import { askStory } from '../../control/runs/ask-story';
import { handBack, takeStory } from '../../control/runs/by-hand';
import { haltRun, resetStory, setBudget, stopStory } from '../../control/runs/steering';
import { budgetView } from '../../control/views/budget';
import { storyThread, turnsOfThread } from '../../control/views/story-thread';
import { LONGEST_QUESTION } from '../../model/run/turn';
import { DELIVERIES } from '../../model/settings/delivery';
import { budgetSchema } from '../../model/settings/limits';
import { router, runProcedure } from '../trpc';

const storyProcedure = runProcedure('member').input(z.object({ path: z.string() }));
const removal = storyProcedure.input(z.object({ along: z.array(z.string()).default([]) }));

export const steeringRouter = router({
  pause: runProcedure('member').mutation(({ ctx, input }) =>
    haltRun(ctx.control, ctx.actor, input.runId, 'paused'),
  ),
  interrupt: runProcedure('member').mutation(({ ctx, input }) =>
    haltRun(ctx.control, ctx.actor, input.runId, 'paused', true),
  ),
  cancel: runProcedure('member').mutation(({ ctx, input }) =>
    haltRun(ctx.control, ctx.actor, input.runId, 'cancelled'),
  ),
  deliver: runProcedure('member').mutation(({ ctx, input }) =>
    deliverSoFar(ctx.control, ctx.actor, input.runId),
  ),
  deliveries: runProcedure('member').query(({ ctx, input }) =>
    waysToDeliver(ctx.control, ctx.actor, input.runId),
  ),
  chooseDelivery: runProcedure('member')
    .input(z.object({ delivery: z.enum(DELIVERIES) }))
    .mutation(({ ctx, input }) => chooseDelivery(ctx.control, ctx.actor, input)),

  droppedWith: storyProcedure.query(({ ctx, input }) => droppedWith(ctx.control, input)),
  revertedWith: storyProcedure.query(({ ctx, input }) => revertedWith(ctx.control, input)),
  revert: removal.mutation(({ ctx, input }) => revertStory(ctx.control, ctx.actor, input)),
  drop: removal.mutation(({ ctx, input }) => dropStory(ctx.control, ctx.actor, input)),
  stop: storyProcedure.mutation(({ ctx, input }) => stopStory(ctx.control, ctx.actor, input)),
  skip: storyProcedure.mutation(({ ctx, input }) =>
    resetStory(ctx.control, ctx.actor, input, 'skipped'),
  ),
  restart: storyProcedure.mutation(({ ctx, input }) =>
    resetStory(ctx.control, ctx.actor, input, 'restarted'),
  ),
  tell: storyProcedure
    .input(z.object({ text: z.string().trim().min(1).max(100_000) }))
    .mutation(({ ctx, input }) => tellAgent(ctx.control, ctx.actor, input)),
  thread: runProcedure('viewer')
    .input(z.object({ path: z.string() }))
    .query(({ ctx, input }) => storyThread(ctx.control, input)),
  askStory: storyProcedure
    .input(
      z.object({
        text: z.string().trim().min(1).max(LONGEST_QUESTION),
        step: z.string().optional(),
      }),
    )
    .mutation(async ({ ctx, input }) =>
      askStory(ctx.control, ctx.actor, input, await turnsOfThread(ctx.control, input)),
    ),
  take: storyProcedure.mutation(({ ctx, input }) => takeStory(ctx.control, ctx.actor, input)),
  handBack: storyProcedure.mutation(({ ctx, input }) => handBack(ctx.control, ctx.actor, input)),

  budget: runProcedure('viewer').query(({ ctx, input }) => budgetView(ctx.control, input.runId)),
  setBudget: runProcedure('member')
    .input(z.object({ budget: budgetSchema }))
    .mutation(({ ctx, input }) => setBudget(ctx.control, ctx.actor, input.runId, input.budget)),
});
