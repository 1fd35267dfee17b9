const ADDRESS = /^(https?:\/\/\S+\/(?:issues|work_items)\/)([1-9]\d{0,8})\/?(?:[?#]\S*)?$/;
const LONGEST = 2000;

/** For a text that is nothing but the address of an issue. `page` is what comes before its number. */
export function issueAddressIn(text: string): { page: string; number: number } | undefined {
  const [, page, number] = (text.length <= LONGEST && ADDRESS.exec(text.trim())) || [];
  return page ? { page, number: Number(number) } : undefined;
}
