import { LanguageSwitch } from "../../components/LanguageSwitch";
import { enterAsGuest, invitationCode } from "../../net/identity";
import { Field, Form } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import { rich, t } from "../../words";

/** What a newcomer to a members-only server sees, in place of the page that they asked for. */
export function InvitationPage() {
  return (
    <Page title={t("account.members_only")} narrow>
      <h1>{t("account.members_only")}</h1>
      <p>
        {rich("account.code_needed", {
          tried: Boolean(invitationCode.value),
          sign_in: <Link href="/me">{t("account.sign_in_link")}</Link>,
        })}
      </p>
      <div class="panel">
        <Form verb={t("account.come_in")} does={(typed) => enterAsGuest(typed("code").trim())}>
          <Field
            label={t("account.invitation_code")}
            name="code"
            required
            autocomplete="off"
            autocapitalize="none"
          />
        </Form>
      </div>
      <Link href="/about">{t("about.title")}</Link>
      <LanguageSwitch />
    </Page>
  );
}
