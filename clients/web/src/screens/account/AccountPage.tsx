import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { tell } from "../../browser/notices";
import { cameFrom, go } from "../../browser/router";
import { saveFile } from "../../browser/saveFile";
import { NameForm } from "../../components/NameDialog";
import { Preferences } from "../../components/Preferences";
import { SecondDevice } from "../../components/SecondDevice";
import { routeOf } from "../../logic/routes";
import { download, whyNoPasswords } from "../../net/http";
import {
  api,
  ensureIdentity,
  forgetIdentity,
  identity,
  isNamed,
  keptOut,
  me,
  signIn,
  updateMe,
} from "../../net/identity";
import { Button, Field, Form, Switch } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Link } from "../../ui/Link";
import { Name } from "../../ui/Name";
import { Page } from "../../ui/Page";
import { rich, t } from "../../words";

const USERNAME = {
  name: "username",
  required: true,
  maxLength: 30,
  autocomplete: "username",
  autocapitalize: "none",
} as const;
const SHORTEST_PASSWORD = 8;

export function AccountPage() {
  const user = me.value;
  const [deleting, setDeleting] = useState(false);
  if (keptOut.value) {
    return (
      <Page title={t("account.title")} narrow>
        <h1>{t("account.yours")}</h1>
        <NoPasswords />
        <SignIn />
        {keptOut.value === "uninvited" && (
          <p>{rich("account.no_account", { link: <Link href="/">{t("account.come_with_code")}</Link> })}</p>
        )}
      </Page>
    );
  }
  return (
    <Page title={t("account.title")}>
      <h1>{user && isNamed.value ? <Name of={user} /> : t("account.yours")}</h1>
      <NoPasswords />
      <div class="columns">
        <div class="stack">{user?.username ? <Registered /> : <Unregistered />}</div>
        <div class="stack">
          <section class="panel stack">
            <h2>{t("lobby.your_games")}</h2>
            <div class="row wrap even">
              <Link class="button" href={`/u/${user?.id}`}>
                {t("account.history")}
              </Link>
              <Button does={saveEverything}>{t("account.export")}</Button>
              <Button class="danger" does={() => setDeleting(true)}>
                {t("account.delete")}
              </Button>
            </div>
          </section>
          {!user?.username && (
            <section class="panel stack">
              <h2>{t("account.as_a_guest")}</h2>
              <NameForm
                key={user?.id}
                verb={t("account.save_name")}
                next={async () => tell(t("account.name_saved"))}
              />
            </section>
          )}
          <section class="panel">
            <h2>{t("account.this_device")}</h2>
            <Preferences />
          </section>
        </div>
      </div>
      {deleting && (
        <Dialog title={t("account.delete_question")} onClose={() => setDeleting(false)}>
          <Form
            verb={t("account.delete_verb")}
            danger
            does={(typed) =>
              endSession("DELETE /api/me", t("account.deleted"), { password: typed("password") })
            }
          >
            <p>{t("account.delete_warning")}</p>
            {user?.username && <Passwords current />}
          </Form>
        </Dialog>
      )}
    </Page>
  );
}

/** The fields for the password as it is, for a new one or for both, with the switch that shows them. */
function Passwords({ current, fresh }: { current?: boolean; fresh?: boolean }) {
  const shown = useSignal(false);
  // Shown, it is ordinary text, which a phone would otherwise correct.
  const field = {
    type: shown.value ? "text" : "password",
    required: true,
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: false,
  } as const;
  return (
    <>
      {current && (
        <Field {...field} label={t("account.password")} name="password" autocomplete="current-password" />
      )}
      {fresh && (
        <Field
          {...field}
          label={t("account.new_password", { least: SHORTEST_PASSWORD })}
          name="new"
          minLength={SHORTEST_PASSWORD}
          autocomplete="new-password"
        />
      )}
      <Switch label={t("account.show_typing")} setting={shown} />
    </>
  );
}

function NoPasswords() {
  const objection = whyNoPasswords();
  return objection ? <p class="panel">{objection}</p> : null;
}

/** The table, tournament, group or operator's page that the user left in order to sign in or register, if they did. */
const tableLeft = () =>
  ["table", "tournament", "group", "operator"].includes(routeOf(cameFrom()).screen) ? cameFrom() : undefined;

function SignIn() {
  const submit = async (typed: (name: string) => string) => {
    await signIn(typed("username"), typed("password"));
    go(tableLeft() ?? "/");
  };
  return (
    <section class="panel stack" aria-label={t("account.sign_in")}>
      <h2>{t("account.sign_in")}</h2>
      {me.value && <p class="quiet small">{t("account.games_go_with_you")}</p>}
      <Form verb={t("account.sign_in_verb")} does={submit}>
        <Field label={t("account.username")} {...USERNAME} />
        <Passwords current />
      </Form>
      <p class="quiet small">{t("account.forgot_password")}</p>
    </section>
  );
}

function Unregistered() {
  const register = async (typed: (name: string) => string) => {
    await updateMe("POST /api/me/account", { username: typed("username"), password: typed("new") });
    const table = tableLeft();
    if (table) go(table);
  };
  return (
    <>
      {isNamed.value && (
        <section class="panel stack">
          <h2>{t("device.title")}</h2>
          <p class="quiet small">{t("device.no_password")}</p>
          <SecondDevice />
        </section>
      )}
      <SignIn />
      <section class="panel stack" aria-label={t("account.register")}>
        <h2>{t("account.register")}</h2>
        <p class="quiet small">{t("account.why_register")}</p>
        <Form verb={t("account.register")} does={register}>
          <Field
            label={t("account.username")}
            {...USERNAME}
            defaultValue={isNamed.value ? me.value?.name : undefined}
          />
          <Passwords fresh />
        </Form>
      </section>
    </>
  );
}

function Registered() {
  const [changes, setChanges] = useState(0);
  const change = async (typed: (name: string) => string) => {
    await api("POST /api/me/password", { password: typed("password"), new_password: typed("new") });
    tell(t("account.password_changed"));
    setChanges(changes + 1);
  };
  return (
    <>
      <Button does={() => endSession("DELETE /api/sessions/current", t("account.signed_out"))}>
        {t("account.sign_out")}
      </Button>
      <section class="panel stack">
        <h2>{t("account.change_password")}</h2>
        <Form key={changes} verb={t("account.change_it")} does={change}>
          <Passwords current fresh />
        </Form>
        <p class="quiet small">{t("account.forgot_password")}</p>
      </section>
    </>
  );
}

/** Call a route that revokes the token, then forget the token and go home. */
async function endSession(route: string, farewell: string, body?: object): Promise<void> {
  const token = identity.value?.token;
  await api(route, body);
  forgetIdentity(token);
  tell(farewell);
  go("/");
}

async function saveEverything(): Promise<void> {
  saveFile("fivehundred.json", await download("/api/me/export", (await ensureIdentity()).token));
}
