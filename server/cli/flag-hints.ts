import { type Message, joinMessages, say } from '../text/message';
import type { RefusalCode } from '../text/refusal';

/** The server's words are also shown in the dashboard, so they name no flag. These add it. */
const FLAG_HINTS: Record<RefusalCode, Message> = {
  noChecks: say('To go without, add --without-checks.', '如不做检查，请加上 --without-checks。'),
  missingParameter: say('Give it as --param NAME=VALUE.', '请以 --param 名称=值 的形式提供。'),
  needsAgreement: say('To agree, add --yes.', '如同意，请加上 --yes。'),
  runnerExists: say('To replace it, add --replace.', '如要替换，请加上 --replace。'),
  servicesNotAllowed: say(
    'To allow them, run "harness setup --allow-services".',
    '如要允许，请运行“harness setup --allow-services”。',
  ),
  limitsNotKept: say(
    'Leave out --folder and --max-subtasks, or use --workflow task.',
    '请去掉 --folder 和 --max-subtasks，或改用 --workflow task。',
  ),
};

export function withFlagHint(text: Message, code: RefusalCode | undefined): Message {
  if (!code) return text;
  return joinMessages([text, FLAG_HINTS[code]], text.en.includes('\n') ? '\n' : ' ');
}
