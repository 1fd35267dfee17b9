// The sample's scripted agent. It calls no model: its plan is in stories.mjs, and its code in work/.
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { STORIES } from './stories.mjs';
import { tryCriteria } from './validate.mjs';

const { HARNESS_SKILL: skill, HARNESS_STORY: id, HARNESS_ROUND: round, HARNESS_OUT } = process.env;
const story = STORIES.find((each) => each.id === id);
const prepared = path.join(import.meta.dirname, 'work', id);
const files = story ? fs.readdirSync(prepared, { recursive: true }).filter((file) => fs.statSync(path.join(prepared, file)).isFile()).sort() : [];

const bullets = (lines) => lines.map((line) => `- ${line}`).join('\n');
const code = (name) => `\`${name}\``;

function report(name, title, body) {
  console.log(`Writing ${name}`);
  fs.writeFileSync(path.join(HARNESS_OUT, name), `# ${id}: ${title}\n\n> Written by the sample's scripted agent, not by a model.\n\n${body}\n`);
}

function design(name, risks) {
  const exported = files.flatMap((file) => [...fs.readFileSync(path.join(prepared, file), 'utf8').matchAll(/^export (?:default )?(?:async )?function (\w+\(.*\)) \{|'((?:GET|POST) \S+)'/gm)]);
  const sections = {
    Requirements: `${story.description}\n\n${bullets(story.criteria)}`,
    Approach: story.approach,
    'File structure': bullets(files.map(code)),
    Interfaces: bullets(exported.map((match) => code(match[1] ?? match[2]))) || 'None.',
    Dependencies: story.dependsOn.join(', ') || 'None.',
    Steps: '1. Write the test, and see it fail.\n2. Write the code.',
    Risks: risks,
    'Test strategy': bullets(files.filter((file) => file.endsWith('.test.js')).map(code)),
  };
  report(name, story.title, Object.entries(sections).map(([heading, body]) => `## ${heading}\n\n${body}`).join('\n\n'));
  return { status: 'PASS', files };
}

/** A test for the story's one criterion where it has one, and else the screenshot of its page. */
function evidence() {
  if (!story.acceptance) return { screenshot: 'page.png', untested: 'The project has no browser tests.' };
  const test = { file: `test/${id}.acceptance.test.js`, name: story.criteria[0] };
  const imports = "import assert from 'node:assert/strict';\nimport test from 'node:test';\nimport { serve } from './serve.js';";
  const file = path.join(HARNESS_OUT, 'tests', test.file);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `${imports}\n\ntest('${test.name}', async (t) => {\n  ${story.acceptance.join('\n  ')}\n});\n`);
  return { test };
}

const ROLES = {
  'story-splitter': () => ({ status: 'PASS', notes: 'This plan is scripted, so feedback does not change it.', stories: STORIES }),
  explainer() {
    const reviewed = path.join(process.env.HARNESS_IN, 'design-v2.md');
    const approach = fs.existsSync(reviewed) ? /## Approach\n\n(.*)/.exec(fs.readFileSync(reviewed, 'utf8'))?.[1] : undefined;
    return { status: 'PASS', answer: `The sample's agent is scripted, so it cannot read your question.${approach ? ` The design says: ${approach}` : ''}` };
  },
  designer: () => design('design-v1.md', 'None are known.'),
  'design-reviewer'() {
    report('design-review-report.md', 'review', '- **Risks** named none. It now covers the stories that are built at the same time.');
    return design('design-v2.md', 'Other stories are built at the same time, so this one adds files and edits none.');
  },
  coder() {
    const repair = round === '1' ? undefined : story.repair;
    for (const file of files) {
      console.log(`Writing ${file}`);
      const [fault, cure] = repair?.[file] ?? ['', ''];
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, fs.readFileSync(path.join(prepared, file), 'utf8').replace(fault, () => cure));
    }
    const mended = repair ? '\n\nThis round prints the name of the place instead of the object, and tests the whole line.' : '';
    report('implementation.md', story.title, `${story.approach}\n\n${bullets(files.map(code))}${mended}`);
    return { status: 'PASS', files_touched: files };
  },
  async validator() {
    const criteria = (await tryCriteria(story)).map((verdict) => ({ ...verdict, ...evidence() }));
    const unmet = criteria.filter(({ met }) => !met);
    const lines = criteria.map(({ index, met, evidence }) => `**${met ? 'Met' : 'Not met'}.** ${story.criteria[index - 1]} ${evidence}`);
    report('test-report.md', unmet.length > 0 ? 'failed' : 'passed', bullets(lines));
    return { status: unmet.length > 0 ? 'FAIL' : 'PASS', notes: unmet.map(({ evidence }) => evidence).join(' '), criteria };
  },
};

await text(process.stdin);
fs.writeFileSync(path.join(HARNESS_OUT, 'result.json'), JSON.stringify(await ROLES[skill]()));
