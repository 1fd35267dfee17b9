import { randomBytes } from 'node:crypto';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readDocuments } from './read';

const PNG = Buffer.from('\x89PNG\r\n\x1a\nnot a real picture', 'latin1');
const OFFICE = 'http://schemas.openxmlformats.org';
const read = (bytes) => readDocuments([{ name: 'upload', bytes: Buffer.from(bytes) }]);
const zip = (parts) =>
  zipSync(
    Object.fromEntries(
      Object.entries(parts).map(([name, part]) => [
        name,
        typeof part === 'string' ? strToU8(part) : part,
      ]),
    ),
  );
const links = (type, target) =>
  `<Relationships xmlns="${OFFICE}/package/2006/relationships"><Relationship Id="r1" Type="${OFFICE}/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`;

const paragraph = (text, style = 'Normal') =>
  `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`;
const word = (body) =>
  zip({
    'word/document.xml': `<w:document xmlns:w="${OFFICE}/wordprocessingml/2006/main" xmlns:r="${OFFICE}/officeDocument/2006/relationships" xmlns:v="urn:schemas-microsoft-com:vml"><w:body>${body}</w:body></w:document>`,
    'word/_rels/document.xml.rels': links('image', 'media/a.png'),
    'word/media/a.png': PNG,
  });

function pdf(content, trailer = '') {
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>',
    `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
  ];
  return `%PDF-1.4\n${objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('')}trailer\n<</Root 1 0 R${trailer}>>\n%%EOF`;
}

test('Word: headings, words as typed, stories, and pictures for the agents', async () => {
  const picture =
    '<w:p><w:r><w:pict><v:shape><v:imagedata r:id="r1"/></v:shape></w:pict></w:r></w:p>';
  const lines = [
    paragraph('Shop', 'Heading1'),
    paragraph('US-1: Use user_id', 'Heading2'),
    picture,
    paragraph('Acceptance criteria:'),
    paragraph('One'),
    paragraph('Two'),
  ];
  const { title, text, stories, attachments } = await read(word(lines.join('')));
  expect([title, stories]).toMatchObject([
    'Shop',
    [{ id: 'US-1', title: 'Use user_id', criteria: ['One', 'Two'] }],
  ]);
  expect(attachments.map(({ bytes }) => bytes)).toEqual([PNG]);
  expect(text).toContain(`](${attachments[0].name})`);
});

test('Word: a table of stories, with a criterion in each paragraph of a cell', async () => {
  const row = (...cells) =>
    `<w:tr>${cells
      .map(
        (cell) =>
          `<w:tc>${cell
            .split('/')
            .map((text) => paragraph(text))
            .join('')}</w:tc>`,
      )
      .join('')}</w:tr>`;
  const { stories } = await read(
    word(`<w:tbl>${row('ID', 'Story', 'Acceptance')}${row('US-1', 'Pay', 'One/Two')}</w:tbl>`),
  );
  expect(stories).toMatchObject([{ id: 'US-1', title: 'Pay', criteria: ['One', 'Two'] }]);
});

test('Word: merged cells shift no column, and a story may span rows', async () => {
  const cell = (text, settings = '') =>
    `<w:tc><w:tcPr>${settings}</w:tcPr>${paragraph(text)}</w:tc>`;
  const top = (text) => cell(text, '<w:vMerge w:val="restart"/>');
  const same = cell('', '<w:vMerge/>');
  const rows = [
    [cell('Release 1', '<w:gridSpan w:val="4"/>')],
    ['Module', 'ID', 'Story', 'Acceptance'].map((text) => cell(text)),
    [top('Account'), cell('US-1'), cell('Join'), cell('One')],
    [same, top('US-2'), top('Leave'), cell('Two')],
    [same, same, same, cell('Three')],
  ];
  const table = rows.map((cells) => `<w:tr>${cells.join('')}</w:tr>`).join('');
  expect((await read(word(`<w:tbl>${table}</w:tbl>`))).stories).toMatchObject([
    { id: 'US-1', title: 'Join', criteria: ['One'] },
    { id: 'US-2', title: 'Leave', criteria: ['Two', 'Three'] },
  ]);
});

test('Word: equations and raised figures keep their meaning', async () => {
  const math = (name, ...parts) => `<m:${name}>${parts.join('')}</m:${name}>`;
  const run = (text) => math('r', math('t', text));
  const square = math('sSup', math('e', run('c')), math('sup', run('2')));
  const equation = math(
    'oMath',
    run('x&lt;'),
    math('f', math('num', run('a+b')), math('den', square)),
  );
  const raised =
    '<w:r><w:t> 10</w:t></w:r><w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>2</w:t></w:r>';
  expect((await read(word(`<w:p>${equation}${raised}</w:p>`))).text).toBe('x<(a+b)/(c^2) 10²');
});

test('Excel: a backlog under a title, with numbers as ids', async () => {
  const cell = (value, place) =>
    typeof value === 'number'
      ? `<c r="${place}"><v>${value}</v></c>`
      : `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const rows = [
    ['路线图'],
    [],
    ['编号', '标题', '依赖', '状态'],
    [1, '登录', '无', '已完成'],
    [2, '退出', 1, '未完成'],
  ];
  const data = rows
    .map(
      (row, index) =>
        `<row r="${index + 1}">${row.map((value, column) => cell(value, `${'ABCD'[column]}${index + 1}`)).join('')}</row>`,
    )
    .join('');
  const reading = await read(
    zip({
      'xl/workbook.xml': `<workbook xmlns:r="${OFFICE}/officeDocument/2006/relationships"><sheets><sheet name="Backlog" sheetId="1" r:id="r1"/></sheets></workbook>`,
      'xl/_rels/workbook.xml.rels': links('worksheet', 'worksheets/sheet1.xml'),
      'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${data}</sheetData></worksheet>`,
    }),
  );
  expect(reading).toMatchObject({
    format: 'backlog-xlsx',
    stories: [
      { id: '1', title: '登录', done: true, dependsOn: [] },
      { id: '2', done: false, dependsOn: ['1'] },
    ],
  });
});

test('PDF: its text, and the file itself for its figures', async () => {
  const bytes = pdf('BT /F 12 Tf 50 700 Td (People write notes and find them again.) Tj ET');
  const { text, attachments } = await read(bytes);
  expect([text, Buffer.from(attachments[0].bytes).toString()]).toEqual([
    expect.stringContaining('find them again.'),
    bytes,
  ]);
});

test('pictures go along, whether given or written into the text', async () => {
  const { text, attachments } = await readDocuments([
    {
      name: 'a.md',
      bytes: Buffer.from(`See ![](data:image/png;base64,${PNG.toString('base64')})`),
    },
    { name: '../my mock.png', bytes: PNG },
  ]);
  expect(attachments.map(({ name }) => name)).toEqual([
    expect.stringMatching(/^attachments\/\w+-image\.png$/),
    expect.stringMatching(/^attachments\/\w+-my-mock\.png$/),
  ]);
  for (const { name } of attachments) expect(text).toContain(name);
});

test('accents and spaces read the same however they are stored', async () =>
  expect((await read('Cafe\u0301\u00A0menu')).text).toBe('Caf\u00E9 menu'));

test('a story whose heading was coloured by a terminal is still a story', async () => {
  expect(
    (
      await read('\x1b[32m## US-001: One\x1b[0m\n\nFirst.\n\n## US-002: Two\n\nSecond.\n')
    ).stories.map(({ id, title }) => `${id} ${title}`),
  ).toEqual(['US-001 One', 'US-002 Two']);
});

function claimingToBeHuge() {
  const bytes = Buffer.from(zip({ 'word/document.xml': randomBytes(200_000) }));
  bytes.writeUInt32LE(110_000_000, bytes.lastIndexOf('PK\x01\x02') + 24);
  return bytes;
}
const LOCK = `/ID[<${'0'.repeat(32)}><${'0'.repeat(32)}>]/Encrypt<</Filter/Standard/V 1/R 2/P -1/O<${'a'.repeat(64)}>/U<${'b'.repeat(64)}>>>`;

test.each([
  ['a scanned PDF', pdf('0 0 600 800 re f'), /scanned.*OCR/],
  ['a locked PDF', pdf('', LOCK), /password/],
  ['a damaged PDF', '%PDF-1.4 and no more', /damaged/],
  ['a locked or old Office file', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /password.*\.docx/],
  ['another archive', zip({ 'a.txt': 'x' }), /neither a Word/],
  [
    'a workbook with a cell far away',
    zip({ 'xl/workbook.xml': '', 'xl/worksheets/a.xml': '<c r="XFD90000"><v>1</v></c>' }),
    /column XFD and row 90000/,
  ],
  ['too much to unpack', claimingToBeHuge(), /100 MB/],
  ['too large a file', Buffer.alloc(26 * 1024 * 1024, 'a'), /25 MB/],
  ['GBK', Buffer.from('b5c7c2bc', 'hex'), /save it as UTF-8/],
  ['UTF-16', Buffer.from('# Notes', 'utf16le'), /save it as UTF-8/],
  ['a picture alone', PNG, /Pictures alone/],
])('refuses %s', (_, bytes, message) => expect(read(bytes)).rejects.toThrow(message));
