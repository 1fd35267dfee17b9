const FENCED =
  /^([^]{0,300}?)^[ \t]*`{3,}(?:json[c5l]?|[ct]sv|te?xt)?[ \t]*$([^]*?)^[ \t]*`{3,}[ \t]*$/im;
const REMARK_CHARACTERS = 300;

/** What is between the fences of a chat's answer, on its own lines, if that is all the text holds. */
export function unfenced(text: string): string {
  const [whole, before = '', code = ''] = FENCED.exec(text) ?? [];
  const isAll = whole && text.slice(whole.length).trim().length <= REMARK_CHARACTERS;
  return isAll && !/^#/m.test(before) ? before.replace(/[^\n]/g, '') + code : text;
}
