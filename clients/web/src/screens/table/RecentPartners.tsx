import { useEffect, useState } from "preact/hooks";
import type { Scene } from "../../logic/pacing";
import { connection, send } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Name } from "../../ui/Name";
import type { RecentPartner } from "../../wire";
import { t } from "../../words";

const REFRESH_MS = 20_000;
const AT_FIRST = 3;

/** Those with whom the player has lately played and who are not seated, each with a button that invites them. */
export function RecentPartners({ scene: { table, view } }: { scene: Scene }) {
  const [partners, setPartners] = useState<RecentPartner[]>([]);
  const [reached, setReached] = useState<Partial<Record<string, boolean>>>({});
  const [showsAll, setShowsAll] = useState(false);
  useEffect(() => {
    // Rows keep their places, so that none moves from under a thumb.
    const keep = (fresh: RecentPartner[]) =>
      setPartners((old) =>
        old.length ? old.map((each) => fresh.find(({ id }) => id === each.id) ?? each) : fresh,
      );
    const refresh = () =>
      send("partner.list", {}).then(
        (answer) => keep(answer.partners),
        () => undefined,
      );
    const timer = setInterval(() => document.hidden || connection.outage.peek() || refresh(), REFRESH_MS);
    void refresh();
    return () => clearInterval(timer);
  }, []);

  const absent = partners.filter(({ id }) => !view.seats.some((seat) => seat?.id === id));
  if (!absent.length) return null;
  const invite = async (user: string) => {
    const answer = await send("table.invite", { table, user });
    setReached((others) => ({ ...others, [user]: answer.reached }));
  };
  return (
    <section class="panel stack">
      <h2>{t("waiting.recent_partners")}</h2>
      <ul class="stack">
        {(showsAll ? absent : absent.slice(0, AT_FIRST)).map((partner) => (
          <li key={partner.id} class="row">
            <div class="grow">
              <p class="clipped">
                <Name of={partner} />
              </p>
              <p
                class={`small ${(reached[partner.id] ?? partner.online) ? "gain" : "quiet"}`}
                aria-live="polite"
              >
                {standing(partner, reached[partner.id])}
              </p>
            </div>
            <Button aria-label={t("waiting.invite_name", partner)} does={() => invite(partner.id)}>
              {t("table.invite")}
            </Button>
          </li>
        ))}
      </ul>
      {!showsAll && absent.length > AT_FIRST && (
        <Button does={() => setShowsAll(true)}>
          {t("waiting.show_more", { count: absent.length - AT_FIRST })}
        </Button>
      )}
    </section>
  );
}

function standing({ online, last_played }: RecentPartner, reached?: boolean): string {
  if (reached !== undefined) return t(reached ? "waiting.told" : "waiting.not_told");
  return online ? t("waiting.online") : t("waiting.offline", { day: last_played });
}
