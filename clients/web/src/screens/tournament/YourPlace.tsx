/** Where the viewer stands, and what they can do about it: enter, choose a partner, or go to their table. */

import { attempt } from "../../browser/notices";
import { AskToNotify } from "../../components/AskToNotify";
import { NameForm } from "../../components/NameDialog";
import { newcomersIn, winnersInWords } from "../../logic/standings";
import { actionIn, isPlayingIn, type Live } from "../../logic/tournament";
import { isNamed, me } from "../../net/identity";
import { send } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Fold } from "../../ui/Fold";
import { Link } from "../../ui/Link";
import { sentences, t } from "../../words";

const enter = (night: Live, partner?: string) =>
  send("tournament.enter", { tournament: night.id, with: partner, changes: true });

export function YourPlace({ night }: { night: Live }) {
  const user = me.value?.id;
  const action = actionIn(night, "enter");
  const isIn = isPlayingIn(night, user);
  const isDirector = night.director.id === user;
  const isReal = night.settings.cards === "real";
  const link = actionIn(night, "accept_link");
  const winners = night.status === "over" && winnersInWords(night);
  const entry =
    action &&
    !isIn &&
    (isNamed.value ? (
      <Button class={isDirector ? undefined : "main big"} does={() => enter(night)}>
        {action.label}
      </Button>
    ) : (
      <NameForm verb={action.label} next={() => enter(night)} />
    ));
  // A hall's director makes every pair on the list, their own too.
  const choosesPartner = !(isReal && isDirector);
  const isOnlooker = isReal && entry && !isDirector && !link;
  return (
    <section class="panel stack" aria-label={t("night.your_place")}>
      {winners && <h2 class="team-0">{winners}</h2>}
      {!isOnlooker && <p role="status">{night.standing}</p>}
      {night.place && <b>{night.place}</b>}
      {night.you && (
        <Link class="button main big" href={`/t/${night.you.table}`}>
          {t("night.go_to_table")}
        </Link>
      )}
      {choosesPartner && action?.needs?.includes("with") && <Partner night={night} label={action.label} />}
      {choosesPartner && night.pairing && (
        <p class="small" role="status">
          {night.pairing}
        </p>
      )}
      {isIn && !isReal && !night.you && night.round < night.rounds && (
        <p class="quiet small">{t("night.keep_open")}</p>
      )}
      {isIn && !isDirector && !night.you && night.round < night.rounds && (
        <AskToNotify why={t("push.for_rounds")} />
      )}
      {link && (
        <>
          <p>{sentences(link.note, link.caution)}</p>
          <Button class="main" does={() => send("tournament.accept_link", { tournament: night.id })}>
            {link.label}
          </Button>
        </>
      )}
      {/* A member who scans the wall for the draw must not be led to enter a second time. */}
      {entry && isReal && !isDirector ? <Fold title={t("members.not_on_the_list")}>{entry}</Fold> : entry}
      {!action && !isIn && night.status !== "over" && night.settings.accounts_only && !me.value?.username && (
        <Link class="button main" href="/me">
          {t("waiting.sign_in")}
        </Link>
      )}
      {night.next && (
        <Link class="button main" href={`/n/${night.next}`}>
          {t("night.next_night")}
        </Link>
      )}
    </section>
  );
}

function Partner({ night, label }: { night: Live; label: string }) {
  const user = me.value?.id;
  const newcomers = newcomersIn(night);
  const others = newcomers
    .filter(({ id }) => id !== user)
    .sort((one, other) => one.name.localeCompare(other.name));
  const wanted = others.find(({ id }) => id === newcomers.find((each) => each.id === user)?.partner);
  return (
    <>
      <label class="field">
        <span>{label}</span>
        <select
          value={wanted?.id ?? ""}
          onChange={(event) => attempt(enter(night, event.currentTarget.value))}
        >
          <option value="">{t("night.anyone")}</option>
          {others.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {others
        .filter((other) => other.partner === user && other !== wanted)
        .map(({ id, name }) => (
          <Button key={id} class="main" does={() => enter(night, id)}>
            {t("night.play_with", { name })}
          </Button>
        ))}
    </>
  );
}
