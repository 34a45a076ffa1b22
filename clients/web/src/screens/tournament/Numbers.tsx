import { roomFor, roundsToMeetAll } from "../../logic/hall";
import { peopleIn } from "../../logic/standings";
import { actionIn, type Live } from "../../logic/tournament";
import { send } from "../../net/socket";
import { Button } from "../../ui/controls";
import { sentences, t } from "../../words";
import { MOST_ROUNDS } from "./fields";

/** What the number of people means for the next round, while the director can still do something about it. */
export function Numbers({ night }: { night: Live }) {
  const count = peopleIn(night).length;
  const { tables, byes } = roomFor(count);
  const isReal = night.settings.cards === "real";
  const pairs = isReal ? Math.floor(count / 2) : Math.ceil(count / 2);
  const rounds = roundsToMeetAll(pairs);
  const isRobin = night.format === "round_robin" && night.status === "entering" && pairs > 1;
  return (
    <>
      {isReal && tables > 0 && (
        <p>
          {sentences(
            t("members.numbers", { count, tables, byes }),
            byes === 3 && actionIn(night, "enter") && t("members.sit_in"),
          )}
        </p>
      )}
      {isReal && !tables && <p>{t("members.too_few")}</p>}
      {isRobin && <p>{t("members.robin_needs", { pairs, rounds, planned: night.rounds })}</p>}
      {isRobin && rounds !== night.rounds && rounds <= MOST_ROUNDS && (
        <Button does={() => send("tournament.configure", { tournament: night.id, rounds })}>
          {t("members.make_it", { rounds })}
        </Button>
      )}
    </>
  );
}
