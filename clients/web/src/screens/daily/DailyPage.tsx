import { useRef } from "preact/hooks";
import { copyFrom } from "../../browser/clipboard";
import { go } from "../../browser/router";
import { useInvitation } from "../../components/Invite";
import { counted } from "../../logic/notation";
import { api, me } from "../../net/identity";
import { Button } from "../../ui/controls";
import { useFetched } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { Page, Pending } from "../../ui/Page";
import type { Daily } from "../../wire";
import { Hands, Standings } from "./Results";
import "./daily.css";

const dateOf = (day: string) =>
  new Date(day).toLocaleDateString(undefined, { dateStyle: "full", timeZone: "UTC" });

async function begin(): Promise<void> {
  const { you, day } = await api<Daily>("POST /api/daily", {});
  go(you?.status === "playing" ? `/t/${you.table}` : `/daily/${day}`);
}

export function DailyPage({ day }: { day: string }) {
  const fetched = useFetched<Daily>(`/api/daily/${day}`);
  const daily = fetched.data;
  return (
    <Page title="The daily deal" narrow>
      <div>
        <h1>The daily deal</h1>
        {daily && <p class="quiet">{dateOf(daily.day)}</p>}
      </div>
      {daily ? <Day daily={daily} /> : <Pending of={fetched} />}
      <div class="row wrap">
        {daily?.previous && (
          <Link class="button" href={`/daily/${daily.previous}`}>
            The deal before
          </Link>
        )}
        {(daily ? !daily.today : fetched.error) && (
          <Link class="button" href="/daily">
            Today's deal
          </Link>
        )}
        <Link class="button" href="/">
          Lobby
        </Link>
      </div>
    </Page>
  );
}

function Day({ daily }: { daily: Daily }) {
  const { you, today, share } = daily;
  const isNew = today && !you;
  const next = new Date(daily.ends_at).toLocaleTimeString(undefined, { timeStyle: "short" });
  return (
    <>
      <section class="panel stack">
        {isNew ? <p>{daily.about}</p> : <p class="daily-standing">{daily.standing}</p>}
        {isNew && (
          <Button class="main" does={begin}>
            Play today's hands
          </Button>
        )}
        {you?.status === "playing" && (
          <Link class="button main" href={`/t/${you.table}`}>
            Go on playing
          </Link>
        )}
        {share && <Share text={share} />}
        {today && !me.value?.username && (
          <p class="small">
            <Link href="/me">Sign in or make an account</Link> to be ranked.
          </p>
        )}
        <p class="quiet small">
          {counted(daily.finished, "player")} finished{today && ` so far. The next deal comes at ${next}`}.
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
        aria-label="Your result, to share"
        readOnly
        rows={5}
        value={whole}
        ref={field}
      />
      <div class="row even">
        <Button class="main" does={() => copyFrom(field.current)}>
          Copy result
        </Button>
        {"share" in navigator && (
          <Button does={() => navigator.share({ text: whole }).catch(() => undefined)}>Share</Button>
        )}
      </div>
    </>
  );
}
