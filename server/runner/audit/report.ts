import { textFile } from '../../model/protocol/job';
import { AUDIT_REPORT, translationOf } from '../../model/run/artifacts';
import type { Exception } from '../../model/run/outputs';
import { type Message, joinMessages, say } from '../../text/message';
import type { Proof } from '../proof/own-tests';
import { type AuditFault, list } from './faults';

function describeProof(proof: Proof): Message {
  switch (proof.kind) {
    case 'proven':
      return say(
        `Proven: its tests fail without its change (${list(proof.tests)}).`,
        `已证明：没有该改动时，其测试会失败（${list(proof.tests, 'zh')}）。`,
      );
    case 'hollow':
      return say(
        'Not proven: its tests still pass when its functions do nothing.',
        '未能证明：其函数被清空后测试依然通过。',
      );
    case 'exempt':
      return say(
        `No failing test is needed: ${proof.why.en}.`,
        `无需会失败的测试：${proof.why.zh}。`,
      );
    case 'notProven':
      return say(
        `Not proven: ${proof.why.en}. Read the change closely.`,
        `未能证明：${proof.why.zh}。请仔细阅读改动。`,
      );
    case 'missing':
      return say(
        'Not proven: no test fails without its change.',
        '未能证明：没有该改动时，没有测试会失败。',
      );
  }
}

const describeDispute = ({ path, reason }: Exception): Message =>
  say(
    `The coder disputes your test \`${path}\`, and it is set aside: ${JSON.stringify(reason)}. Rule on it. It runs again as it was, unless you hand in a mended version or name it in \`withdrawn\`.`,
    `编码者对验收测试 \`${path}\` 有异议，该测试暂被搁置，等待验证者裁定：${JSON.stringify(reason)}`,
  );

/** The one reason for an exception that is the harness's own, and not the coder's. */
export const NAMED_BY_DESIGN = say(
  'The design names this test as one to change.',
  '设计中已指明要修改此测试。',
);

const describeException = ({ path, reason }: Exception): Message =>
  say(
    `Needs accepting: \`${path}\`. The coder's reason: ${JSON.stringify(reason)}`,
    `需要验证者接受：\`${path}\`。理由：${reason === NAMED_BY_DESIGN.en ? NAMED_BY_DESIGN.zh : JSON.stringify(reason)}`,
  );

/** What the validator, and a person, should know about a story that passed the audit. */
export function summarize(
  proof: Proof,
  altered: string[],
  exceptions: Exception[],
  disputes: Exception[],
): Message {
  const { unnoticed = [], untried = 0 } = proof.kind === 'proven' ? proof : {};
  const lines = [
    describeProof(proof),
    unnoticed.length > 0 &&
      say(
        `No test of the coder's notices when one of these is emptied: ${list(unnoticed)}.`,
        `以下函数被清空时，编码者的测试均未察觉：${list(unnoticed, 'zh')}。`,
      ),
    untried > 0 &&
      say(
        `${untried} more of its functions were not tried one by one.`,
        `另有 ${untried} 个函数未逐一试验。`,
      ),
    ...disputes.map(describeDispute),
    altered.length > 0 &&
      say(
        `It alters existing tests or check settings. See that none is weakened: ${list(altered)}.`,
        `它改动了现有测试或检查配置，请确认没有被削弱：${list(altered, 'zh')}。`,
      ),
    ...exceptions.map(describeException),
  ].filter((line) => line !== false);
  return joinMessages(lines.map(({ en, zh }) => say(`- ${en}`, `- ${zh}`)));
}

/** Agents read the English, and people the one in their language. */
const inBothLanguages = ({ en, zh }: Message) => [
  textFile(AUDIT_REPORT, `${en}\n`),
  textFile(translationOf(AUDIT_REPORT, 'zh'), `${zh}\n`),
];

export const reportOfPass = (summary: Message) =>
  inBothLanguages(say(`# Audit: passed\n\n${summary.en}`, `# 审计：通过\n\n${summary.zh}`));

/** `detail` is what the coder is told. The Chinese has the faults, without its instructions. */
export function reportOfFaults(faults: AuditFault[], detail: string) {
  const reasons = faults.map(({ reason }) => `- ${reason.zh}。`).join('\n');
  return inBothLanguages(say(`# Audit: sent back\n\n${detail}`, `# 审计：已退回\n\n${reasons}`));
}
