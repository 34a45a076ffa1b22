import { useEffect, useRef, useState } from "preact/hooks";
import { BASE } from "../../browser/base";
import { copyFrom } from "../../browser/clipboard";
import { attempt, tell } from "../../browser/notices";
import { inviteLink, sharedOrigin } from "../../logic/inviteLink";
import { invitationCode } from "../../net/identity";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { Button, Field, Form, TextField } from "../../ui/controls";
import { useFetched } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { Pending } from "../../ui/Page";
import type { OperatorSettings, Policy, ServerInfo } from "../../wire";
import { rich, t } from "../../words";
import { order, useAnswer } from "./orders";
import { AskFirst, Panel, when } from "./parts";

const MINUTES = [5, 15, 60, 240, 1440];
const ONLY_BY_COMMAND = {
  backup: "backup FILE",
  restore: "restore FILE",
  password: "reset-password PLAYER",
  operator: "operator USERNAME",
};

const inWords = (minutes: number) =>
  t("clock.spoken", { days: 0, hours: Math.floor(minutes / 60), minutes: minutes % 60 });

export function Settings() {
  const settings = useAnswer<OperatorSettings>("/settings");
  // A failure to read them again must not take away what has been typed.
  const last = useRef(settings.data);
  last.current = settings.data ?? last.current;
  if (!last.current) return <Pending of={settings} />;
  const { policy, announcement, invitation_code } = last.current;
  return (
    <div class="columns">
      <div class="stack">
        <Announcement standing={announcement} />
        <ForPlayers policy={policy} />
      </div>
      <div class="stack">
        <Panel title={t("operator.guests")}>
          <div>
            <Rule name="account_for_public_tables" policy={policy} />
            <Rule name="account_for_chat" policy={policy} />
          </div>
          <p class="quiet small">{t("operator.guests_note")}</p>
        </Panel>
        <MembersOnly code={invitation_code} />
        <Panel title={t("operator.commands")}>
          <p class="quiet small">{t("operator.commands_note")}</p>
          {Object.entries(ONLY_BY_COMMAND).map(([which, command]) => (
            <p key={which}>
              {t("operator.command", { which })}
              <br />
              <code>fivehundred admin {command}</code>
            </p>
          ))}
        </Panel>
      </div>
    </div>
  );
}

function Announcement({ standing }: { standing: OperatorSettings["announcement"] }) {
  const [draft, setDraft] = useState<{ text?: string; minutes: number }>();
  const [sent, setSent] = useState(0);
  const ask = async (typed: (name: string) => string) =>
    setDraft({ text: typed("text").trim() || undefined, minutes: Number(typed("minutes")) });
  const announce = () =>
    order("PUT", "/announcement", t("operator.announced"), draft).then(() => setSent(sent + 1));
  return (
    <Panel title={t("operator.announcement")}>
      {standing && (
        <>
          <blockquote dir="auto">{standing.text}</blockquote>
          <div class="row">
            <p class="grow quiet small">{rich("operator.stands_until", { when: when(standing.until) })}</p>
            <Button does={() => order("DELETE", "/announcement", t("operator.withdrawn"))}>
              {t("operator.withdraw")}
            </Button>
          </div>
        </>
      )}
      <Form key={sent} verb={t("operator.announce_ask")} does={ask}>
        <TextField
          label={t("operator.message")}
          name="text"
          rows={2}
          maxLength={500}
          placeholder={t("operator.empty_is_restart")}
        />
        <label class="field">
          <span>{t("operator.for_how_long")}</span>
          <select name="minutes">
            {MINUTES.map((minutes) => (
              <option key={minutes} value={minutes}>
                {inWords(minutes)}
              </option>
            ))}
          </select>
        </label>
      </Form>
      {draft && (
        <ConfirmDialog
          title={t("operator.announce_question")}
          verb={t("operator.announce")}
          does={announce}
          onClose={() => setDraft(undefined)}
        >
          {draft.text ? (
            <bdi>{draft.text}</bdi>
          ) : (
            t("operator.restart_warning", { time: inWords(draft.minutes) })
          )}
        </ConfirmDialog>
      )}
    </Panel>
  );
}

function ForPlayers({ policy }: { policy: Policy }) {
  const save = (typed: (name: string) => string) =>
    order("POST", "/settings", t("operator.saved"), {
      contact: typed("contact"),
      house_rules: typed("house_rules"),
    });
  return (
    <Panel title={t("operator.for_players")}>
      <p class="quiet small">
        {rich("operator.shown_at", { page: <Link href="/about">{t("about.title")}</Link> })}
      </p>
      <Form verb={t("common.save")} does={save}>
        <Field
          label={t("operator.your_contact")}
          name="contact"
          maxLength={200}
          placeholder={t("operator.contact_example")}
          defaultValue={policy.contact}
        />
        <TextField
          label={t("about.house_rules")}
          name="house_rules"
          rows={6}
          maxLength={4000}
          defaultValue={policy.house_rules}
        />
      </Form>
    </Panel>
  );
}

function Rule({ name, policy }: { name: "account_for_public_tables" | "account_for_chat"; policy: Policy }) {
  const change = (event: Event) => {
    const checked = (event.currentTarget as HTMLInputElement).checked;
    void attempt(order("POST", "/settings", t("operator.saved"), { [name]: checked }));
  };
  return (
    <label class="switch">
      <input type="checkbox" checked={policy[name]} onChange={change} />
      {t("operator.needs_account", { name })}
    </label>
  );
}

function MembersOnly({ code }: { code: string | null }) {
  const field = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<{ code?: string }>();
  const own = location.origin + BASE;
  const origin = sharedOrigin(own, useFetched<ServerInfo>("/api/server").data?.invite_url) ?? own;
  // So that this browser's invitations to tables carry the code too.
  useEffect(() => {
    if (code) invitationCode.value = code;
  }, [code]);
  const dropCode = async () => {
    const settings = await order<OperatorSettings>("DELETE", "/invitation-code", t("operator.saved"));
    if (settings.invitation_code) tell(t("operator.code_stays"));
  };
  return (
    <Panel title={t("account.members_only")}>
      <p>{rich("operator.code_now", { code: code && <code>{code}</code> })}</p>
      {code && (
        <>
          <input aria-label={t("invite.link")} readOnly value={inviteLink(origin, "/", code)} ref={field} />
          <div class="row wrap even">
            <Button does={() => copyFrom(field.current)}>{t("invite.copy_link")}</Button>
            <AskFirst
              label={t("operator.drop_code_ask")}
              question={t("operator.drop_code_question")}
              caution={t("operator.drop_code_caution")}
              verb={t("operator.drop_code")}
              does={dropCode}
            />
          </div>
        </>
      )}
      <Form
        key={code}
        verb={t("operator.require_code_ask", { has: Boolean(code) })}
        does={async (typed) => setDraft({ code: typed("code").trim() || undefined })}
      >
        <Field
          label={t("operator.new_code")}
          name="code"
          minLength={6}
          maxLength={40}
          placeholder={t("operator.empty_is_made_up")}
          autocomplete="off"
          autocapitalize="none"
        />
      </Form>
      {draft && (
        <ConfirmDialog
          title={t("operator.require_code_question", { has: Boolean(code) })}
          verb={t("operator.require_code", { has: Boolean(code) })}
          does={() => order("PUT", "/invitation-code", t("operator.saved"), draft)}
          onClose={() => setDraft(undefined)}
        >
          {t("operator.require_code_caution", { has: Boolean(code) })}
        </ConfirmDialog>
      )}
    </Panel>
  );
}
