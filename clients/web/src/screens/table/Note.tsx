import { Chips, Suited } from "../../cards/suits";
import { isWorthAsking } from "../../components/AskToNotify";
import type { Scene } from "../../logic/pacing";
import { reopenedAt } from "../../logic/seating";
import type { WatchedTable } from "../../net/watchedTable";
import { Icon } from "../../ui/Icon";
import { rich, t } from "../../words";
import type { Panel } from "./Menu";
import { RecapNote } from "./Recap";
import { mayGo } from "./SlowGame";

type Props = { watched: WatchedTable; scene: Scene; open: (panel: Panel) => void };

/** What stands above the table while there is no news: why something is unusual, or how the hand before went. */
export function Note({ watched, scene, open }: Props) {
  const [{ view }, lines] = [scene, watched.recap.value];
  if (lines.length) return <RecapNote {...{ lines, scene }} onPress={() => open("recap")} />;
  const [played, previous] = [watched.playedForYou.value, watched.sheet.value.slice(-1)[0]];
  const restored = scene.prompts.find(({ kind }) => kind === "restored");
  if (restored) return <p>{restored.text}</p>;
  if (played.length) return <p>{rich("table.played_for_you", { cards: <Chips cards={played} /> })}</p>;
  if (mayGo(scene) && isWorthAsking(t("slow.why_notify"))) {
    return (
      <button type="button" class="flat previous" onClick={() => open("notify")}>
        <span>{t("slow.why_notify")}</span>
        <Icon name="forward" />
      </button>
    );
  }
  if (view.needed === 0 && (view.piles || view.out.length))
    return <p>{t("table.why_out", { piles: Boolean(view.piles), count: view.out.length })}</p>;
  if (view.phase !== "auction") return null;
  const raise = view.bids[reopenedAt(view)];
  if (raise) return <p>{t("table.reopened", { name: view.seats[raise.seat]?.name ?? "" })}</p>;
  if (!previous) return null;
  return (
    <button type="button" class="flat previous" onClick={() => open("previous")}>
      <span>
        <Suited text={t("list.labelled", { first: t("table.previous_hand"), last: previous.headline })} />
      </span>
      <Icon name="forward" />
    </button>
  );
}
