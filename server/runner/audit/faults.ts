import { type Locale, type Message, say } from '../../text/message';
import type { CheckRun } from '../checks/passes';
import type { Proof } from '../proof/own-tests';

/** `remedy` tells the coder exactly what to do. */
export interface AuditFault {
  reason: Message;
  remedy: string;
}

const MOST_LISTED = 30;

export function list(files: string[], locale: Locale = 'en'): string {
  const listed = files.slice(0, MOST_LISTED).join(', ');
  const more = files.length - MOST_LISTED;
  return more > 0
    ? say(`${listed} and ${more} more`, `${listed}，另有 ${more} 个`)[locale]
    : listed;
}

const aboutFiles =
  (en: string, zh: string, remedy: string) =>
  (files: string[]): AuditFault[] =>
    files.length === 0
      ? []
      : [{ reason: say(`${en}: ${list(files)}`, `${zh}：${list(files, 'zh')}`), remedy }];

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
          `没有该改动时测试依然通过：${list(tests, 'zh')}`,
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
      `其函数被清空后测试依然通过：${list(tests, 'zh')}`,
    ),
    remedy: `The harness emptied ${list(unnoticed)}, and no test noticed. Have the tests call this code, and assert on what it gives or does. If no test can, say why in \`untested\`; the validator must accept it.`,
  };
}
