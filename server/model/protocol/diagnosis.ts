import { z } from 'zod';
import { messageSchema } from '../../text/message-schema';

/** One line of `harness doctor`. A failure's text names its cause and its remedy. */
export const diagnosisSchema = z.object({
  name: z.enum([
    'git',
    'claude',
    'signIn',
    'otherAgents',
    'policy',
    'sandbox',
    'network',
    'browser',
    'agentStarts',
    'hookAnswers',
    'bashWrites',
    'pageLoads',
  ]),
  ok: z.boolean(),
  text: messageSchema,
});
export type Diagnosis = z.infer<typeof diagnosisSchema>;
