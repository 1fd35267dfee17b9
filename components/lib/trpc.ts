import { TRPCClientError } from '@trpc/client';
import type { inferRouterInputs, inferRouterOutputs } from '@trpc/server';
import { createTRPCContext } from '@trpc/tanstack-react-query';
import type { AppRouter } from '@/server/api/router';
import { type Message, errorText, say, verbatim } from '@/server/text/message';
import type { RefusalCode } from '@/server/text/refusal';

export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();

export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;

export type Project = Outputs['projects']['get'];
export type ProjectSetup = Outputs['projects']['setup'];
export type Run = Outputs['runs']['get'];
export type RunRequest = Run['requests'][number];
export type RunStory = Run['stories'][number];
export type StepDetail = Outputs['runs']['step'];
export type Attempt = StepDetail['attempts'][number];
export type Artifact = Attempt['artifacts'][number];

const UNREACHABLE = say(
  'The server cannot be reached. Check that it is running.',
  '无法连接服务器，请确认它正在运行。',
);

export const errorCode = (error: unknown): string | undefined =>
  error instanceof TRPCClientError ? error.data?.code : undefined;

export const refusalCode = (error: unknown): RefusalCode | undefined =>
  error instanceof TRPCClientError ? error.data?.refusal : undefined;

export const errorMessage = (error: unknown): Message =>
  error instanceof TRPCClientError ? (error.data?.text ?? UNREACHABLE) : verbatim(errorText(error));
