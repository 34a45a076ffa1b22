import { enterAsGuest, invitationCode } from "../../net/identity";
import { Field, Form } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";

/** What a newcomer to a members-only server sees, in place of the page that they asked for. */
export function InvitationPage() {
  return (
    <Page title="Members only" narrow>
      <h1>Members only</h1>
      <p>
        {invitationCode.value ? "The code that you came with does not work." : "This server needs a code."}{" "}
        Ask whoever invited you for it, or <Link href="/me">sign in</Link> if you have an account here.
      </p>
      <div class="panel">
        <Form verb="Come in" does={(typed) => enterAsGuest(typed("code").trim())}>
          <Field label="Invitation code" name="code" required autocomplete="off" autocapitalize="none" />
        </Form>
      </div>
    </Page>
  );
}
