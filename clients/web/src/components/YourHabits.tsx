import { handLink } from "../logic/routes";
import { me } from "../net/identity";
import { useFetched } from "../ui/hooks";
import { Link } from "../ui/Link";
import type { Habits } from "../wire";
import { t } from "../words";

/** The user's own habits. Where there are none, it says so only if it is shown `always`. */
export function YourHabits({ always }: { always?: boolean }) {
  const found = useFetched<Habits>(me.value ? "/api/me/habits" : undefined).data;
  if (!found || !(always || found.habits.length)) return null;
  return (
    <section class="panel stack">
      <h2>{t("habit.title")}</h2>
      <p class="quiet small">{found.summary}</p>
      {found.habits.map(({ habit, label, evidence, count, hands, theme, offer }) => (
        <div key={habit} class="stack">
          <h3>{label}</h3>
          <p>{evidence}</p>
          <details>
            <summary>{t("habit.hands", { all: hands.length === count })}</summary>
            <ul class="link-list">
              {hands.map(({ game, finished_at, hand, step, text }) => (
                <li key={`${game} ${hand}`}>
                  <Link href={handLink(game, hand, step - 1)}>
                    {text} <span class="quiet small">{t("history.date", { day: finished_at })}</span>
                  </Link>
                </li>
              ))}
            </ul>
          </details>
          <Link class="button" href={`/puzzles/${theme}`}>
            {offer}
          </Link>
        </div>
      ))}
    </section>
  );
}
