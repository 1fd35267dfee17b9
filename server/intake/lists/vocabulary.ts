import type { Priority } from '../../model/definitions/story-limits';

/**
 * The names that each field goes by as a column, a key or a label: lower case, letters only, the
 * likeliest first.
 */
const NAMES = {
  id: 'issuekey key id storyid userstoryid usid taskid ticketid ticket featureid itemid workitemid issueid ref no number us 编号 故事编号 需求编号 故事id 需求id 序号',
  title:
    'title summary storytitle tasktitle name storyname taskname featurename subject 标题 名称 概要 摘要 故事标题 故事名称 需求名称 任务名称 功能名称',
  story: 'userstory story userstories task feature requirement 用户故事 故事 任务 需求 功能',
  description:
    'description desc body storydescription 描述 说明 故事描述 需求描述 详细描述 功能描述',
  criteria:
    'acceptancecriteria acceptancescenarios acceptance acceptancetests criteria ac acs teststrategy 验收标准 验收条件 验收准则 验收场景 接受标准 验收 驗收標準 驗收條件',
  priority: 'priority prio pri moscow 优先级 優先級 优先度',
  dependsOn:
    'dependson dependencies dependency depends deps blockedby isblockedby prerequisites prerequisite predecessors inwardissuelinkblocks 依赖 依赖于 依赖项 依赖关系 前置依赖 前置故事 前置任务 依賴',
  status: 'passes done completed completedat status state 状态 狀態 完成 是否完成 完成状态',
  resolution: 'resolution 解决结果',
  archived: 'archived archivedat archivedon 已归档 归档时间',
  cancelled: 'canceled cancelled canceledat cancelledat',
  duplicateOf: 'duplicateof',
  type: 'issuetype workitemtype worktype type 类型 问题类型',
};
export type Field = keyof typeof NAMES;

const FIELDS = new Map(
  Object.entries(NAMES).flatMap(([field, names]) =>
    names.split(' ').map((name, rank) => [name, { field: field as Field, rank }] as const),
  ),
);

const lettersOf = (text: string): string => text.toLowerCase().replace(/\P{L}+/gu, '');

/**
 * Also knows a name with a remark or a translation beside it, as in `验收标准 (Acceptance Criteria)`.
 */
export function fieldNamed(name: string): { field: Field; rank: number } | undefined {
  if (name.length > 80) return undefined;
  const label = name.normalize('NFKC').trim();
  if (label === '#') return FIELDS.get('number');
  const [, outside = '', inside = ''] = /^([^(/]*)[(/](.*)$/.exec(label) ?? [];
  return (
    FIELDS.get(lettersOf(label)) ??
    FIELDS.get(lettersOf(outside)) ??
    (/^custom field/i.test(outside) ? FIELDS.get(lettersOf(inside)) : undefined)
  );
}

/** A bare number is an order of work: the first is P0, the second P1, and the rest P2. */
export function readPriority(text = ''): Priority {
  const words = text.normalize('NFKC').trim();
  const level =
    /\bP(\d)/i.exec(words)?.[1] ??
    (/^\d+(?:\.\d+)?(?:e\+?\d+)?$/i.test(words) ? Number(words) - 1 : undefined);
  if (level !== undefined) {
    if (Number(level) < 1) return 'P0';
    return Number(level) < 2 ? 'P1' : 'P2';
  }
  if (/critical|blocker|urgent|high|must|高|紧急|必须/i.test(words)) return 'P0';
  return /low|minor|trivial|could|won.?t|nice|optional|低|可选|可以/i.test(words) ? 'P2' : 'P1';
}

const UNFINISHED = /\bnot\b|partial|in.?progress|未|部分|待|进行中/i;
/** A tick counts only by itself: "✅ Approved" is not built yet. */
const FINISHED =
  /^[^\p{L}\p{N}]*(?:(?:done|completed?|closed|resolved|finished|shipped|delivered|released|implemented|merged|pass(?:ed|es|ing)|true|yes)\b|[xy1]\]?$|已?完成|已实现|已关闭|已解决|已上线|已发布|已交付|是$)|^(?=\P{L}*$).{0,20}[✅✔✓☑]/iu;
const SET_ASIDE =
  /^[^\p{L}\p{N}]*(?:cancell?ed|deferred|skipped|dropped|rejected|obsolete|abandoned|declined|invalid|not.planned|won.?t.?(?:do|fix)|已?取消|已?废弃|已?跳过|暂缓|搁置)/iu;

const WITHDRAWN =
  /^[^\p{L}\p{N}]*(?:(?:duplicated?|removed|deleted|archived|tombstone)\b|重复|已?删除|已?移除|已?归档)/iu;

/** A story that is `withdrawn` is in an export only because its tracker forgets nothing. */
export function readStatus(text = ''): 'done' | 'setAside' | 'withdrawn' | 'open' {
  const words = text.normalize('NFKC').trim();
  if (SET_ASIDE.test(words)) return 'setAside';
  if (WITHDRAWN.test(words)) return 'withdrawn';
  return FINISHED.test(words) && !UNFINISHED.test(words.split(/[(,;—]/, 1)[0] ?? '')
    ? 'done'
    : 'open';
}

/** A date, a tick or an id in a column such as "Archived". */
const isMarked = (cell: string): boolean => !meansNone(cell) && !/^(?:false|0|n|否)$/i.test(cell);
const isDate = (cell: string): boolean => /^\d{1,4}[-/.年]\d{1,2}[-/.月]\d/.test(cell);

/** One status from all the fields in which a tracker says what became of an issue. */
export function statusIn(cells: (field: Field) => string[]): string | undefined {
  const statuses = cells('status');
  const first = statuses.find((cell) => !isDate(cell));
  const isDone = readStatus(first) === 'done';
  const ending = [...cells('resolution'), ...(isDone ? [] : statuses)].find((cell) =>
    ['setAside', 'withdrawn'].includes(readStatus(cell)),
  );
  if (ending) return ending;
  // Trackers archive finished issues too.
  if (isDone || statuses.some(isDate)) return 'done';
  if ([...cells('duplicateOf'), ...cells('archived')].some(isMarked)) return 'archived';
  return cells('cancelled').some(isMarked) ? 'cancelled' : first;
}

export const meansNone = (text: string): boolean =>
  /^[^\p{L}\p{N}]*(?:$|(?:none|no|nothing|nil|null|n\/?a)(?![\w-])|无|無|没有|暂无)/iu.test(text);

export const BULLET =
  /^(?:[-*+]\s+|[•·▪●◦]\s*|\d{1,3}[.)]\s+|\d{1,3}[、）．]\s*|（\d{1,3}）\s*)(?:\[[ xX~-]?\]\s*)?/;

/** A cell holds its criteria one a line or, on one line, between semicolons. */
export function splitCriteria(text: string): string[] {
  const lines = text.trim().split(/\n|<br\s*\/?>/i);
  return (lines.length > 1 ? lines : text.split(/;\s|；|\s\|\s/))
    .map((line) => line.trim().replace(BULLET, ''))
    .filter(Boolean);
}
