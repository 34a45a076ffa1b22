import { useEffect, useRef, useState } from "preact/hooks";
import { copyFrom } from "../../browser/clipboard";
import { go } from "../../browser/router";
import { useInvitation } from "../../components/Invite";
import { api, me } from "../../net/identity";
import { Button } from "../../ui/controls";
import { useFetched } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { Page, Pending } from "../../ui/Page";
import type { Daily } from "../../wire";
import { sentences, t } from "../../words";
import { Hands, Standings } from "./Results";
import "./daily.css";

// With a time, it is read as local, and so shown as that day wherever the reader is.
const dateOf = (day: string) => t("daily.date", { day: Date.parse(`${day}T12:00`) });

async function begin(): Promise<void> {
  const { you, day } = await api<Daily>("POST /api/daily", {});
  go(you?.status === "playing" ? `/t/${you.table}` : `/daily/${day}`);
}

const CHECK_THE_DAY_MS = 20_000;

/** It is fetched again when the day turns. Whoever has played stays with their own deal. */
function useDaily(day: string) {
  const [turned, setTurned] = useState("");
  const fetched = useFetched<Daily>(`/api/daily/${day}${turned}`);
  const daily = fetched.data;
  useEffect(() => {
    if (!daily?.today) return;
    // Not one long timer, which a sleeping phone would stop.
    const timer = setInterval(() => {
      const now = Date.now();
      if (now < daily.ends_at) return;
      if (daily.you && day !== daily.day) go(`/daily/${daily.day}`);
      else setTurned(`?at=${now}`);
    }, CHECK_THE_DAY_MS);
    return () => clearInterval(timer);
  }, [daily, day]);
  return fetched;
}

export function DailyPage({ day }: { day: string }) {
  const fetched = useDaily(day);
  const daily = fetched.data;
  return (
    <Page title={t("daily.title")} narrow>
      <div>
        <h1>{t("daily.title")}</h1>
        {daily && <p class="quiet">{dateOf(daily.day)}</p>}
      </div>
      {daily ? <Day daily={daily} /> : <Pending of={fetched} />}
      <div class="row wrap">
        {daily?.previous && (
          <Link class="button" href={`/daily/${daily.previous}`}>
            {t("daily.before")}
          </Link>
        )}
        {(daily ? !daily.today : fetched.error) && (
          <Link class="button" href="/daily">
            {t("daily.today")}
          </Link>
        )}
        <Link class="button" href="/">
          {t("common.lobby")}
        </Link>
      </div>
    </Page>
  );
}

function Day({ daily }: { daily: Daily }) {
  const { you, today, share } = daily;
  const isNew = today && !you;
  return (
    <>
      <section class="panel stack">
        {isNew ? <p>{daily.about}</p> : <p class="daily-standing">{daily.standing}</p>}
        {isNew && (
          <Button class="main" does={begin}>
            {t("daily.play")}
          </Button>
        )}
        {you?.status === "playing" && (
          <Link class="button main" href={`/t/${you.table}`}>
            {t("daily.go_on")}
          </Link>
        )}
        {share && <Share text={share} />}
        {today && !me.value?.username && (
          <p class="small">
            <Link href="/me">{t("daily.sign_in")}</Link>
          </p>
        )}
        <p class="quiet small">
          {sentences(
            t("daily.finished", { count: daily.finished, today }),
            today && t("daily.next_at", { day: daily.ends_at, at: daily.ends_at }),
          )}
        </p>
      </section>
      {daily.hands.length > 0 && <Hands daily={daily} />}
      {daily.standings.length > 0 && <Standings rows={daily.standings} />}
    </>
  );
}

function Share({ text }: { text: string }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const invitation = useInvitation("/daily");
  // A result may be posted anywhere, so its link has no invitation code.
  const whole = invitation?.origin ? `${text}\n${invitation.origin}/daily` : text;
  return (
    <>
      <textarea
        class="daily-share"
        aria-label={t("daily.to_share")}
        readOnly
        rows={5}
        value={whole}
        ref={field}
      />
      <div class="row even">
        <Button class="main" does={() => copyFrom(field.current)}>
          {t("daily.copy")}
        </Button>
        {"share" in navigator && (
          <Button does={() => navigator.share({ text: whole }).catch(() => undefined)}>
            {t("invite.share")}
          </Button>
        )}
      </div>
    </>
  );
}
