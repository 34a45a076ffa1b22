/** Where the viewer stands, and what they can do about it: enter, choose a partner, or go to their table. */

import { attempt } from "../../browser/notices";
import { NameForm } from "../../components/NameDialog";
import {
  namesIn,
  newcomersIn,
  partnerInWords,
  placeInWords,
  rowOf,
  winnersInWords,
} from "../../logic/standings";
import { actionIn, isPlayingIn, type Live } from "../../logic/tournament";
import { isNamed, me } from "../../net/identity";
import { send } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";

const enter = (t: Live, partner?: string) =>
  send("tournament.enter", { tournament: t.id, with: partner, changes: true });

export function YourPlace({ t }: { t: Live }) {
  const user = me.value?.id;
  const action = actionIn(t, "tournament.enter");
  const isIn = isPlayingIn(t, user);
  const isDirector = t.director.id === user;
  const [place, winners] = [placeInWords(t, user), t.status === "over" && winnersInWords(t)];
  const partners = rowOf(t, user)?.players.filter((id) => id !== user) ?? [];
  const verb = t.entrants.some(({ id }) => id === user)
    ? "Enter again"
    : isDirector
      ? "Play as well"
      : "Enter";
  return (
    <section class="panel stack" aria-label="Your place">
      {winners && <h2 class="team-0">{winners}</h2>}
      <p role="status">{t.standing}</p>
      {place && <b>{place}</b>}
      {t.you && (
        <Link class="button main big" href={`/t/${t.you.table}`}>
          Go to your table
        </Link>
      )}
      {isIn && !t.you && (
        <p class="quiet small">
          {partners.length > 0 && `Your partner is ${namesIn(t)(partners)}. `}
          Keep this page open: each round takes you to your table.
        </p>
      )}
      {action?.needs?.includes("with") && <Partner t={t} />}
      {action &&
        !isIn &&
        (isNamed.value ? (
          <Button class={isDirector ? undefined : "main big"} does={() => enter(t)}>
            {verb}
          </Button>
        ) : (
          <NameForm verb={verb} next={() => enter(t)} />
        ))}
      {!action && !isIn && t.status !== "over" && t.settings.accounts_only && !me.value?.username && (
        <Link class="button main" href="/me">
          Sign in or register
        </Link>
      )}
      {t.next && (
        <Link class="button main" href={`/n/${t.next}`}>
          Go to the next night
        </Link>
      )}
    </section>
  );
}

function Partner({ t }: { t: Live }) {
  const user = me.value?.id;
  const newcomers = newcomersIn(t);
  const others = newcomers
    .filter(({ id }) => id !== user)
    .sort((one, other) => one.name.localeCompare(other.name));
  const wanted = others.find(({ id }) => id === newcomers.find((each) => each.id === user)?.partner);
  return (
    <>
      <label class="field">
        <span>Your partner</span>
        <select value={wanted?.id ?? ""} onChange={(event) => attempt(enter(t, event.currentTarget.value))}>
          <option value="">Anyone</option>
          {others.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <p class="small" role="status">
        {partnerInWords(t, user)}
      </p>
      {others
        .filter((other) => other.partner === user && other !== wanted)
        .map(({ id, name }) => (
          <Button key={id} class="main" does={() => enter(t, id)}>
            Play with {name}, who chose you
          </Button>
        ))}
    </>
  );
}
