import { SEATS } from "../../logic/hall";
import { peopleIn } from "../../logic/standings";
import { actionIn, type Live } from "../../logic/tournament";
import { send } from "../../net/socket";
import { Button } from "../../ui/controls";
import { sentences, t } from "../../words";
import { MOST_ROUNDS } from "./fields";

/** What the number of people means for the next round, while the director can still do something about it. */
export function Numbers({ night }: { night: Live }) {
  const count = peopleIn(night).length;
  const isReal = night.settings.cards === "real";
  const start = actionIn(night, "start_round");
  const advice = sentences(
    start?.note,
    isReal && count < SEATS && t("hall.needs_four", { count }),
    isReal && count % SEATS === SEATS - 1 && actionIn(night, "enter") && t("members.sit_in"),
  );
  const rounds = start?.rounds_needed ?? night.rounds;
  return (
    <>
      {advice && <p>{advice}</p>}
      {rounds !== night.rounds && rounds > night.round && rounds <= MOST_ROUNDS && (
        <Button does={() => send("tournament.configure", { tournament: night.id, rounds })}>
          {t("members.make_it", { rounds })}
        </Button>
      )}
    </>
  );
}
