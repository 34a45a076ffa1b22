import { useState } from "preact/hooks";
import { go } from "../../browser/router";
import { Preferences } from "../../components/Preferences";
import { rulesInWords, settingsInWords } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { me } from "../../net/identity";
import { send } from "../../net/socket";
import { Button } from "../../ui/controls";

export type Panel = "menu" | "sheet" | "chat" | "rules" | "invite" | "last";

const OFFERS = {
  claim: ["Claim the rest", "Your cards will be shown, and the other team must agree."],
  take_back: ["Take back my move", "The other team must agree."],
  concede: ["Concede the game", "If your partner agrees, the other team wins."],
} as const;

type Item = { label: string; does: () => Promise<unknown>; caution?: string };

export function Menu({ scene, open }: { scene: Scene; open: (panel?: Panel) => void }) {
  const [pending, setPending] = useState<string>();
  const items = itemsFor(scene);
  const asked = items.find(({ label }) => label === pending);
  const carryOut = ({ does }: Item) => {
    open();
    return does();
  };
  if (asked) {
    return (
      <>
        <p>{asked.caution}</p>
        <div class="row even">
          <button type="button" onClick={() => setPending(undefined)} ref={(button) => button?.focus()}>
            Back
          </button>
          <Button class="main" does={() => carryOut(asked)}>
            {asked.label}
          </Button>
        </div>
      </>
    );
  }
  return (
    <>
      <div class="menu">
        <Button does={() => open("rules")}>Rules and glossary</Button>
        <Button does={() => open("sheet")}>Score sheet</Button>
        <Button does={() => open("invite")}>Invite</Button>
        <a class="button" href="/">
          Lobby
        </a>
        {items.map((item) => (
          <Button key={item.label} does={() => (item.caution ? setPending(item.label) : carryOut(item))}>
            {item.label}
          </Button>
        ))}
      </div>
      <Preferences />
      <p class="quiet small">
        {rulesInWords(scene.view.settings.house_rules)}. {settingsInWords(scene.view).join(" · ")}
      </p>
    </>
  );
}

function itemsFor({ table, view, you }: Scene): Item[] {
  if (view.phase === "over") return [];
  const { settings, turn, to_act } = view;
  const items: Item[] = (you?.offers ?? []).flatMap((kind) =>
    kind in OFFERS
      ? [
          {
            label: OFFERS[kind][0],
            caution: OFFERS[kind][1],
            does: () => send("offer", { table, turn, kind }),
          },
        ]
      : [],
  );
  if (view.host === me.value?.id) {
    const label = settings.spectators ? "Bar spectators" : "Allow spectators";
    items.push({ label, does: () => send("table.configure", { table, spectators: !settings.spectators }) });
  }
  if (!you) return items;
  if (settings.private && !view.paused)
    items.push({ label: "Pause", does: () => send("table.pause", { table }) });
  const loss = settings.rated ? "In a rated game this counts as a loss for you. " : "";
  for (const [seat, holder] of view.seats.entries()) {
    if (!holder || holder.level || holder.stand_in) continue;
    const does = () => send("table.stand_in", { table, seat });
    if (seat === you.seat) {
      items.push({
        label: "Let a bot play for me",
        does,
        caution: loss && "If the game ends before you are back, it counts as a loss for you.",
      });
    } else if (!holder.present || seat === to_act || view.waiting_for?.includes(seat)) {
      items.push({ label: `A bot for ${holder.name}`, does });
    }
  }
  const leave = () => send("table.leave", { table }).then(() => go("/"));
  return [
    ...items,
    {
      label: "Leave the game",
      caution: `${loss}A bot will take your seat. To keep it, choose Lobby instead.`,
      does: leave,
    },
  ];
}
