import { type Control, repeatOn } from '../core/control';
import { draftKeeper } from './draft';
import { issueCommenter } from './issue-comment';

/** Keeps draft pull requests and the comments on issues up to date, until it is aborted. */
export async function keepForgesTold(control: Control, abort: AbortSignal): Promise<void> {
  const updateDrafts = draftKeeper(control);
  const updateComments = issueCommenter(control);
  await repeatOn(control, 'progress', abort, () => updateDrafts().finally(updateComments));
  // The server of a command stops with its run, and the issue is still to hear of the end.
  await updateComments();
}
