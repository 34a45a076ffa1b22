/** One person, and every order about them. It opens from their name, wherever that is. */

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { shownName } from "../../logic/names";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Link } from "../../ui/Link";
import { Name } from "../../ui/Name";
import { Pending } from "../../ui/Page";
import type { FoundUsers, Person, UserStatus } from "../../wire";
import { rich, t } from "../../words";
import { order, useAnswer } from "./orders";
import { AskFirst, when } from "./parts";

const shown = signal<Person | undefined>(undefined);
export const showPerson = (user?: Person) => (shown.value = user);

export function PersonButton({ user }: { user: Person }) {
  return (
    <button type="button" class="person" onClick={() => showPerson(user)}>
      <Name of={user} />
    </button>
  );
}

export const since = ({ user, created_at }: UserStatus) =>
  rich("operator.since", { account: Boolean(user.username), program: user.bot, when: when(created_at) });

export function Standing({ of }: { of: UserStatus }) {
  const marks = (["operator", "banned", "silenced"] as const).filter((mark) => of[mark]);
  return (
    <>
      {marks.map((mark) => (
        <span key={mark} class={mark === "operator" ? "tag" : "tag marked"}>
          {t("operator.standing", { mark })}
        </span>
      ))}
    </>
  );
}

export function PersonDialog() {
  useEffect(() => () => void showPerson(), []);
  const user = shown.value;
  if (!user) return null;
  return (
    <Dialog title={shownName(user.name)} onClose={() => showPerson()}>
      <Found key={user.id} id={user.id} />
    </Dialog>
  );
}

function Found({ id }: { id: string }) {
  const found = useAnswer<FoundUsers>(`/users?name=${id}`);
  if (!found.data) return <Pending of={found} />;
  const status = found.data.users.find(({ user }) => user.id === id);
  if (!status) return <p>{t("operator.person_gone")}</p>;
  const { user } = status;
  return (
    <>
      <p>
        {since(status)} <Standing of={status} />
      </p>
      <Orders of={status} />
      <Link href={`/u/${id}`}>{t("operator.their_games")}</Link>
      <p class="quiet small">
        {user.username
          ? rich("operator.new_password", { command: <code>fivehundred admin reset-password {id}</code> })
          : rich("operator.id", { id: <code>{id}</code> })}
      </p>
    </>
  );
}

function Orders({ of: { user, banned, silenced, operator } }: { of: UserStatus }) {
  const name = shownName(user.name);
  const give = (method: string, what: string, done: string) => () =>
    order(method, `/users/${user.id}/${what}`, done);
  if (banned) {
    return (
      <Button does={give("DELETE", "ban", t("operator.unbanned", { name }))}>{t("operator.unban")}</Button>
    );
  }
  return (
    <>
      <Button
        class="described"
        does={give(
          silenced ? "DELETE" : "PUT",
          "silence",
          t("operator.silence_done", { name, silenced: !silenced }),
        )}
      >
        {t("operator.silence", { silenced })}{" "}
        {!silenced && <span class="quiet small">{t("operator.silence_note")}</span>}
      </Button>
      <AskFirst
        class="described"
        label={
          <>
            {t("operator.remove_ask")} <span class="quiet small">{t("table.remove_may_return")}</span>
          </>
        }
        question={t("operator.remove_question", { name })}
        caution={t("operator.remove_caution")}
        verb={t("table.remove")}
        does={give("POST", "remove", t("operator.removed", { name }))}
      />
      {!operator && (
        <AskFirst
          class="described danger"
          label={
            <>
              {t("operator.ban_ask")} <span class="quiet small">{t("operator.ban_note")}</span>
            </>
          }
          question={t("operator.ban_question", { name })}
          caution={t("operator.ban_caution")}
          verb={t("operator.ban")}
          does={give("PUT", "ban", t("operator.banned", { name }))}
        />
      )}
    </>
  );
}
