import { expect, test } from "vitest";
import { swapsOf } from "../../src/logic/waitingRoom";
import type { View } from "../../src/wire";
import { t } from "../../src/words";
import { seat, update } from "../updates";

const room = (...seats: View["seats"]) => update({ view: { phase: "waiting", seats } });
const [NORA, ADA] = [seat("Nora"), seat("Ada")];

test("a swap is named for what it does", () => {
  const waiting = room(NORA, seat("Eli"), ADA, null);
  const swapWith = (name: string) => t("waiting.swap_with", { name });
  const [withMe, west] = [t("waiting.swap_with_me"), t("action.move", { seat: "West" })];
  expect(swapsOf(waiting, 1)).toEqual([
    { label: t("waiting.make_partner", { name: "Eli" }), seats: [1, 0] },
    { label: withMe, seats: [1, 2] },
    { label: west, seats: [1, 3] },
  ]);
  expect(swapsOf(waiting, 0).map(({ label }) => label)).toEqual([swapWith("Eli"), withMe, west]);
  const ofUnseatedHost = swapsOf({ ...waiting, you: null }, 1);
  expect(ofUnseatedHost.map(({ label }) => label)).toEqual([swapWith("Nora"), swapWith("Ada"), west]);
  expect(swapsOf(waiting, 3)).toEqual([]);
});
