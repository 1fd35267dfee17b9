// The sample's plan. Each criterion comes with the code that judges it on the running app.
import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';

async function castVote(page, voter, place) {
  await page.getByLabel('Place', { exact: true }).fill(place);
  await page.getByRole('button', { name: 'Suggest' }).click();
  const choice = page.getByRole('button', { name: `Vote for ${place}` });
  await choice.waitFor();
  await page.getByLabel('Your name').fill(voter);
  const drawn = await choice.elementHandle();
  await choice.click();
  await drawn.waitForElementState('hidden');
}

const SUGGEST = 'Anyone suggests a place. A name is needed, and the same place cannot be suggested twice.';
const VOTE = 'Anyone votes under their own name. Voting again moves their vote.';
/** The passages of PRD.md that each story implements. */
const CITATIONS = {
  1: ['Node with no dependencies. The server takes its port from `PORT`.'],
  2: ['A poll lasts as long as the server runs.'],
  3: [SUGGEST],
  4: [VOTE],
  5: [SUGGEST, VOTE],
  6: ['The page is readable on a phone, and never opens a native dialog.'],
  7: ['The results show the places in order of votes, with a bar for each.'],
  8: ['A vote log shows who voted for what, the newest first.'],
  9: ['A team decides where to have lunch, on one page, in under a minute.'],
};

const story = (number, needs, title, description, approach, judges, more) => ({
  id: `US-00${number}`, title, description, priority: 'P1', citations: CITATIONS[number],
  criteria: Object.keys(judges), dependsOn: needs.map((need) => `US-00${need}`), page: true, approach, judges, ...more,
});

export const STORIES = [
  story(1, [], 'Scaffold the app', 'A server with no dependencies, and an empty page that later stories add to.', 'The server finds routes and panels by listing two folders, so that no two later stories edit one file.', {
    'The page opens with the heading "Lunch Vote".': async ({ page }) => assert.equal(await page.locator('h1').textContent(), 'Lunch Vote'),
  }, { priority: 'P0' }),
  story(2, [1], 'Keep the poll', 'The rules for places and votes, with no HTTP.', 'Three functions over one plain state. Every vote is kept, and the tally counts the latest of each voter.', {
    async 'A place with no name is refused.'() {
      const { suggest } = await import(pathToFileURL('src/poll.js'));
      assert.throws(() => suggest({ places: [] }, ' '), /needs a name/);
    },
  }, {
    priority: 'P0', page: false,
    acceptance: ["const { suggest } = await import('../src/poll.js');", "assert.throws(() => suggest({ places: [] }, '  '), /needs a name/);"],
  }),
  story(3, [2], 'Suggest a place', 'Routes to suggest a place and to list them.', 'Two routes that call the poll. Its errors become status 400.', {
    async 'A place that is suggested twice is refused.'({ call }) {
      await call('places', { name: 'Tacos' });
      assert.deepEqual(await call('places', { name: 'tacos' }), { error: 'tacos is already on the list.' });
    },
  }, {
    acceptance: ['const call = await serve(t);', "await call('/api/places', { name: 'Dumplings' });", "assert.equal((await call('/api/places', { name: 'dumplings' })).status, 400);"],
  }),
  story(4, [2], 'Cast a vote', 'Routes to vote and to list the votes.', 'Two routes that call the poll. A vote carries its whole place.', {
    'A vote for an unknown place is refused.': async ({ call }) => assert.deepEqual(await call('votes', { voter: 'Design', placeId: 9 }), { error: 'There is no such place.' }),
  }, {
    acceptance: ['const call = await serve(t);', "const answer = await call('/api/votes', { voter: 'Sales', placeId: 41 });", "assert.deepEqual(await answer.json(), { error: 'There is no such place.' });"],
  }),
  story(5, [3, 4], 'Show the ballot', 'A panel to suggest places and vote for one.', 'One panel, drawn again after each change. Problems are shown in the panel, never in a dialog.', {
    async 'A person can suggest a place and vote for it.'({ page, call }) {
      await castVote(page, 'Design', 'Tacos');
      assert.deepEqual(await call('votes'), [{ voter: 'Design', place: { id: 1, name: 'Tacos' } }]);
    },
  }),
  story(6, [1], 'Style the page', 'A calm theme that fits a phone.', 'One style sheet on plain elements, which the page finds by itself.', {
    'The page is one narrow column.': ({ page }) => page.waitForFunction(() => getComputedStyle(document.body).maxWidth === '576px'),
  }, { priority: 'P2' }),
  story(7, [2, 6], 'Show the results', 'A panel with the places in order of votes.', 'A route for the tally, and a panel with a progress bar for each place.', {
    'An empty poll says that nothing has been suggested.': ({ page }) => page.getByText('No place has been suggested yet.').waitFor(),
  }),
  story(8, [5, 7], 'Show the vote log', 'A panel that says who voted for what, the newest first.', 'One panel over the list of votes, with a pure function for the wording.', {
    async 'Each line names the voter and the place.'({ page }) {
      await castVote(page, 'Design', 'Tacos');
      assert.equal(await page.getByRole('listitem').textContent(), 'Design voted for Tacos');
    },
  }, {
    // The fault that the first round leaves on purpose, and its cure.
    repair: { 'public/panels/3-log.js': ['${place}', '${place.name}'], 'test/log.test.js': ['for /', 'for Tacos$/'] },
  }),
  story(9, [1, 2, 3, 4, 5, 6, 7, 8], 'Regression over the whole PRD', 'A test of the whole journey, from suggesting to the result.', 'One test through the HTTP routes of every story.', {
    async 'Voting again moves a vote, and the results follow.'({ page }) {
      await castVote(page, 'Design', 'Noodles');
      await castVote(page, 'Design', 'Tacos');
      assert.deepEqual(await page.locator('label:has(progress)').allTextContents(), ['Tacos: 1', 'Noodles: 0']);
    },
  }),
];
