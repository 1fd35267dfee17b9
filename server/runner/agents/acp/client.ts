import {
  type ClientApp,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  client,
} from '@agentclientprotocol/sdk';
import { refusalOf } from '../rpc/acts';
import type { Session } from '../rpc/session';
import { actOf } from './calls';
import { AcpTranscript } from './transcript';

/** The harness's side of the protocol: it logs what the agent does, and rules on what it asks. */
export class AcpClient {
  readonly app: ClientApp;
  readonly transcript: AcpTranscript;
  /** The protocol carries no reason for a refusal, so these wait for the next prompt. */
  readonly untoldRefusals: string[] = [];
  /** A session that goes on is first played back, and some agents do that late. */
  isPlayingBack: () => boolean = () => true;
  /** Called whenever the last tool call that was under way ends. */
  onCallsEnded: () => void = () => undefined;

  constructor(private readonly session: Session) {
    this.transcript = new AcpTranscript(session.attempt, () => this.onCallsEnded());
    this.app = client({ name: 'story-harness' })
      .onRequest('session/request_permission', ({ params }) => this.decide(params))
      .onNotification('session/update', ({ params }) => {
        session.attempt.onActivity();
        if (!this.isPlayingBack()) this.transcript.take(params.update);
      });
  }

  private async decide({
    toolCall,
    options,
  }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const call = this.transcript.merge(toolCall);
    this.transcript.start(call);
    const refusal = await refusalOf(this.session, () =>
      actOf(call, this.session.attempt.job.skill),
    );
    if (refusal) {
      this.untoldRefusals.push(refusal);
      this.transcript.end(call, refusal, true);
    }
    const option = options.find(({ kind }) => kind === (refusal ? 'reject_once' : 'allow_once'));
    return {
      outcome: option
        ? { outcome: 'selected', optionId: option.optionId }
        : { outcome: 'cancelled' },
    };
  }
}
