const TIMEOUT_MS = 20_000;
const LARGEST_PICTURE = 10 * 2 ** 20;

/** An issue's description, or a comment on it. */
export interface Post {
  /** Absent where the account is gone. */
  author?: string;
  text: string;
  /** Each downloads one from the forge's own servers, or gives nothing if it cannot be had. */
  pictures: (() => Promise<Buffer | undefined>)[];
}

export interface Issue {
  title: string;
  url: string;
  /** The description, and then the comments. */
  posts: Post[];
}

export interface Labelling {
  id: number;
  by?: string;
  at: number;
}

/** The issues of one repository. */
export interface IssueTracker {
  read(number: number): Promise<Issue>;
  /** The open ones, with the time of their last change. */
  withLabel(label: string): Promise<{ number: number; updatedAt: string }[]>;
  /** Each time that the issue was given the label. */
  labellings(number: number, label: string): Promise<Labelling[]>;
  /** Whether the account may push to the repository. */
  mayWrite(login: string): Promise<boolean>;
  /** There is one comment for each `key`. Gives its address. */
  comment(number: number, key: string, text: string): Promise<string>;
}

/** Gives nothing for a file that is refused, or too large for a picture. */
export async function download(url: string, token?: string): Promise<Buffer | undefined> {
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  const { ok, body } = await fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!ok || !body) return void (await body?.cancel());
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > LARGEST_PICTURE) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
