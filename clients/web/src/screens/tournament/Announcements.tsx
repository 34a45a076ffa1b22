import { Fold } from "../../ui/Fold";
import type { Announcement, Tournament } from "../../wire";
import { t } from "../../words";

export function Said({ announcement: { at, text } }: { announcement: Announcement }) {
  return (
    <p>
      <span class="when">{t("night.time_of_day", { time: at })}</span> <bdi>{text}</bdi>
    </p>
  );
}

export function Announcements({ night }: { night: Tournament }) {
  const [latest, ...earlier] = [...night.announcements].reverse();
  return (
    <section class={latest ? "said-to-all" : "unseen"} aria-label={t("night.announcements")}>
      <div aria-live="polite">{latest && <Said announcement={latest} />}</div>
      {earlier.length > 0 && (
        <Fold title={t("night.earlier_announcements")} class="small">
          {earlier.map((each) => (
            <Said key={each.id} announcement={each} />
          ))}
        </Fold>
      )}
    </section>
  );
}
