import type { Announcement, Tournament } from "../../wire";
import { Fold } from "./Fold";

export function Said({ announcement: { at, text } }: { announcement: Announcement }) {
  return (
    <p>
      <span class="when">{new Date(at).toLocaleTimeString(undefined, { timeStyle: "short" })}</span>{" "}
      <bdi>{text}</bdi>
    </p>
  );
}

export function Announcements({ t }: { t: Tournament }) {
  const [latest, ...earlier] = [...t.announcements].reverse();
  return (
    <section class={latest ? "said-to-all" : "unseen"} aria-label="Announcements">
      <div aria-live="polite">{latest && <Said announcement={latest} />}</div>
      {earlier.length > 0 && (
        <Fold title="Earlier announcements" class="small">
          {earlier.map((each) => (
            <Said key={each.id} announcement={each} />
          ))}
        </Fold>
      )}
    </section>
  );
}
