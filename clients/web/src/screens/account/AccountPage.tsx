import { useState } from "preact/hooks";
import { tell } from "../../browser/notices";
import { cameFrom, go } from "../../browser/router";
import { saveFile } from "../../browser/saveFile";
import { NameForm } from "../../components/NameDialog";
import { Preferences } from "../../components/Preferences";
import { routeOf } from "../../logic/routes";
import { download, whyNoPasswords } from "../../net/http";
import {
  api,
  ensureIdentity,
  forgetIdentity,
  identity,
  isNamed,
  me,
  needsInvitation,
  signIn,
  updateMe,
} from "../../net/identity";
import { Button, Field, Form } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Link } from "../../ui/Link";
import { Name } from "../../ui/Name";
import { Page } from "../../ui/Page";

const USERNAME = {
  label: "Username",
  name: "username",
  required: true,
  maxLength: 30,
  autocomplete: "username",
  autocapitalize: "none",
} as const;
const PASSWORD = {
  label: "Password",
  name: "password",
  type: "password",
  required: true,
  autocomplete: "current-password",
} as const;
const NEW_PASSWORD = {
  ...PASSWORD,
  label: "New password, of 8 characters or more",
  name: "new",
  minLength: 8,
  autocomplete: "new-password",
} as const;

export function AccountPage() {
  const user = me.value;
  const [deleting, setDeleting] = useState(false);
  if (needsInvitation.value) {
    return (
      <Page title="Account" narrow>
        <h1>Your account</h1>
        <NoPasswords />
        <SignIn />
        <p>
          No account? <Link href="/">Come in with an invitation code</Link>.
        </p>
      </Page>
    );
  }
  return (
    <Page title="Account">
      <h1>{user && isNamed.value ? <Name of={user} /> : "Your account"}</h1>
      <NoPasswords />
      <div class="columns">
        <div class="stack">{user?.username ? <Registered /> : <Unregistered />}</div>
        <div class="stack">
          <section class="panel stack">
            <h2>Your games</h2>
            <div class="row wrap even">
              <Link class="button" href={`/u/${user?.id}`}>
                History and statistics
              </Link>
              <Button does={saveEverything}>Export everything</Button>
              <Button class="danger" does={() => setDeleting(true)}>
                Delete everything…
              </Button>
            </div>
          </section>
          {!user?.username && (
            <section class="panel stack">
              <h2>Playing as a guest</h2>
              <NameForm key={user?.id} verb="Save the name" next={async () => tell("Your name is saved.")} />
            </section>
          )}
          <section class="panel">
            <h2>On this device</h2>
            <Preferences />
          </section>
        </div>
      </div>
      {deleting && (
        <Dialog title="Delete everything?" onClose={() => setDeleting(false)}>
          <Form
            verb="Delete for good"
            danger
            does={(typed) =>
              endSession("DELETE /api/me", "Everything is deleted.", { password: typed("password") })
            }
          >
            <p>
              Your name, history and rating go, and cannot come back. Others keep the games that you played
              with them.
            </p>
            {user?.username && <Field {...PASSWORD} />}
          </Form>
        </Dialog>
      )}
    </Page>
  );
}

function NoPasswords() {
  const objection = whyNoPasswords();
  return objection ? <p class="panel">{objection}</p> : null;
}

/** The table or tournament that the user left in order to sign in or register, if they did. */
const tableLeft = () =>
  ["table", "tournament"].includes(routeOf(cameFrom()).screen) ? cameFrom() : undefined;

function SignIn() {
  const submit = async (typed: (name: string) => string) => {
    await signIn(typed("username"), typed("password"));
    go(tableLeft() ?? "/");
  };
  return (
    <section class="panel stack" aria-label="Sign in">
      <h2>Sign in</h2>
      {me.value && <p class="quiet small">Your games and seats as a guest go with you.</p>}
      <Form verb="Sign in" does={submit}>
        <Field {...USERNAME} />
        <Field {...PASSWORD} />
      </Form>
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
      <SignIn />
      <section class="panel stack" aria-label="Register">
        <h2>Register</h2>
        <p class="quiet small">
          You never need an account to play. One keeps your games, lets you change device in mid-game, and
          gives you a rating.
        </p>
        <Form verb="Register" does={register}>
          <Field {...USERNAME} defaultValue={isNamed.value ? me.value?.name : undefined} />
          <Field {...NEW_PASSWORD} />
        </Form>
      </section>
    </>
  );
}

function Registered() {
  const [changes, setChanges] = useState(0);
  const change = async (typed: (name: string) => string) => {
    await api("POST /api/me/password", { password: typed("password"), new_password: typed("new") });
    tell("Your password is changed, and your other devices are signed out.");
    setChanges(changes + 1);
  };
  return (
    <>
      <Button does={() => endSession("DELETE /api/sessions/current", "You are signed out.")}>Sign out</Button>
      <section class="panel stack">
        <h2>Change your password</h2>
        <Form key={changes} verb="Change it" does={change}>
          <Field {...PASSWORD} />
          <Field {...NEW_PASSWORD} />
        </Form>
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
