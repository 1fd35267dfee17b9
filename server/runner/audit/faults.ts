import type { Exception } from '../../model/run/outputs';
import { type Message, say } from '../../text/message';
import type { CheckRun } from '../checks/passes';
import type { Proof } from '../proof/own-tests';

/** `remedy` tells the coder exactly what to do. */
export interface AuditFault {
  reason: Message;
  remedy: string;
}

const list = (files: string[]): string =>
  files.length > 30
    ? `${files.slice(0, 30).join(', ')} and ${files.length - 30} more`
    : files.join(', ');

const aboutFiles =
  (en: string, zh: string, remedy: string) =>
  (files: string[]): AuditFault[] =>
    files.length === 0
      ? []
      : [{ reason: say(`${en}: ${list(files)}`, `${zh}：${list(files)}`), remedy }];

const DECLARE =
  'declare each in `exceptions`, by its exact path and with the reason; the validator must accept it';

export const NO_CHANGE: AuditFault = {
  reason: say('The story changes nothing', '该故事没有任何改动'),
  remedy:
    'Implement the story in your working directory; files that git ignores do not count. If its behaviour is there already, add tests that show it.',
};

export const invented = aboutFiles(
  '`files_touched` names files that did not change',
  '`files_touched` 列出了并未改动的文件',
  "Make the change that you reported, or take these off the list. Give paths from the repository's root.",
);
export const concealed = aboutFiles(
  '`files_touched` leaves out files that changed',
  '`files_touched` 遗漏了已改动的文件',
  'List them, or undo the change if it was not meant.',
);
export const protectedChanged = aboutFiles(
  'Protected paths were changed',
  '改动了受保护的路径',
  'Put them back as they are on the branch `base`. No exception covers them.',
);
export const lostTests = aboutFiles(
  'Its resolution removed or skipped tests',
  '它的解决方案删除或跳过了测试',
  'Keep every test of both sides.',
);
export const beyondDesign = aboutFiles(
  'Files outside the design were changed',
  '改动了设计范围之外的文件',
  `Put them back as they are on the branch \`base\`. If the story really needs them, ${DECLARE}.`,
);

export function changedExpectation(files: string[], failures: CheckRun[]): AuditFault[] {
  const output = failures
    .map(({ name, output: text }) => `The check "${name}" then says:\n\n${text ?? ''}`)
    .join('\n\n');
  const remedy = `Put these files back and make the code satisfy them. If the story means to change what they expect, ${DECLARE}.\n\n${output}`;
  return failures.length === 0
    ? []
    : aboutFiles(
        'The checks fail once these tests or settings are put back',
        '还原以下测试或配置后检查无法通过',
        remedy,
      )(files);
}

export function unproven({ tests }: Extract<Proof, { kind: 'missing' }>): AuditFault {
  const reason =
    tests.length > 0
      ? say(
          `Its tests pass without its change: ${list(tests)}`,
          `没有该改动时测试依然通过：${list(tests)}`,
        )
      : say('The story has no test', '该故事没有测试');
  return {
    reason,
    remedy:
      'Add a test that the "test" check runs, and that fails on the branch `base`. If no test can show this change, say why in `untested`; the validator must accept it.',
  };
}

export function hollow({ tests, unnoticed }: Extract<Proof, { kind: 'hollow' }>): AuditFault {
  return {
    reason: say(
      `Its tests still pass when its functions do nothing: ${list(tests)}`,
      `其函数被清空后测试依然通过：${list(tests)}`,
    ),
    remedy: `The harness emptied ${list(unnoticed)}, and no test noticed. Have the tests call this code, and assert on what it gives or does. If no test can, say why in \`untested\`; the validator must accept it.`,
  };
}

function describeProof(proof: Proof): string {
  switch (proof.kind) {
    case 'proven':
      return `Proven: its tests fail without its change (${list(proof.tests)}).`;
    case 'hollow':
      return 'Not proven: its tests still pass when its functions do nothing.';
    case 'exempt':
      return `No failing test is needed: ${proof.why}.`;
    case 'notProven':
      return `Not proven: ${proof.why}. Read the change closely.`;
    case 'missing':
      return 'Not proven: no test fails without its change.';
  }
}

/** What the validator, and a person, should know about a story that passed the audit. */
export function summarize(
  proof: Proof,
  altered: string[],
  exceptions: Exception[],
  disputes: Exception[],
): string {
  const { unnoticed = [], untried = 0 } = proof.kind === 'proven' ? proof : {};
  const lines = [
    describeProof(proof),
    ...(unnoticed.length > 0
      ? [`No test of the coder's notices when one of these is emptied: ${list(unnoticed)}.`]
      : []),
    ...(untried > 0 ? [`${untried} more of its functions were not tried one by one.`] : []),
    ...disputes.map(
      ({ path, reason }) =>
        `The coder disputes your test \`${path}\`, and it is set aside: ${JSON.stringify(reason)}. Rule on it. It runs again as it was, unless you hand in a mended version or name it in \`withdrawn\`.`,
    ),
    ...(altered.length > 0
      ? [`It alters existing tests or check settings. See that none is weakened: ${list(altered)}.`]
      : []),
    ...exceptions.map(
      ({ path, reason }) =>
        `Needs accepting: \`${path}\`. The coder's reason: ${JSON.stringify(reason)}`,
    ),
  ];
  return lines.map((line) => `- ${line}`).join('\n');
}
