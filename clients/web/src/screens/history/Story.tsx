/** Why a contract failed. It is hindsight, so it is drawn apart from the coach's grades. */

import type { ComponentChildren } from "preact";
import { Suited } from "../../cards/suits";
import { handLink } from "../../logic/routes";
import { Link } from "../../ui/Link";
import type { ToldStory } from "../../wire";
import { t } from "../../words";

type ListProps = { stories: ToldStory[]; game: string; show?: (story: ToldStory) => void };

/** Each opens its hand: by `show`, or else on the game's page. */
export function Stories({ stories, game, show }: ListProps) {
  if (stories.length === 0) return null;
  return (
    <>
      <div>
        <h3>{t("story.title")}</h3>
        <p class="quiet small">{t("story.about")}</p>
      </div>
      <ul class="stories stack">
        {stories.map((story) => {
          const words = (
            <span>
              <span class="quiet small">{t("replay.hand_number", story)} · </span>
              <Suited text={story.headline} />
            </span>
          );
          return (
            <li key={story.hand}>
              {show ? (
                <button type="button" onClick={() => show(story)}>
                  {words}
                </button>
              ) : (
                <Link class="button" href={handLink(game, story.hand, story.step)}>
                  {words}
                </Link>
              )}
            </li>
          );
        })}
      </ul>
    </>
  );
}

export function Story({ story, children }: { story: ToldStory; children: ComponentChildren }) {
  return (
    <>
      <section class="story panel stack" aria-label={t("story.hindsight")}>
        <p>
          <span class="caption quiet small">{t("story.hindsight")}</span>
          <b>
            <Suited text={story.headline} />
          </b>{" "}
          <Suited text={story.text} />
        </p>
        {children}
      </section>
      {story.blame && (
        <p class="blame">
          <span class="caption quiet small">{t("story.at_the_time")}</span>
          {story.blame}
        </p>
      )}
    </>
  );
}
