import { BidMark, SuitMark } from "../cards/suits";
import { nameOf, namesAt } from "../words/narration";
import { SUIT_NAMES } from "../words/notation";
import type { Scene } from "./feed";
import { teamClass, teamsFrom, viewpoint } from "./places";

const TRICKS = 10;

/** The contract, the trumps and the tricks, at a glance. */
export function Standing({ scene }: { scene: Scene }) {
  const { view, you } = scene;
  const { contract, trumps, needed, tricks } = view;
  const who = (seat: number) => (seat === you?.seat ? "you" : nameOf(namesAt(view), seat));
  if (view.phase === "auction") {
    const best = view.bids.filter(({ bid }) => bid !== "PASS").pop();
    return (
      <p class="standing">
        <span class="clipped">
          {best ? (
            <>
              Highest bid: <BidMark bid={best.bid} /> by {who(best.seat)}
            </>
          ) : (
            "The auction: no bid yet"
          )}
        </span>
        {view.set && <span class="tag">Set deals</span>}
      </p>
    );
  }

  const wanted = (team: 0 | 1) => {
    if (!contract || !needed) return "";
    const declares = team === contract.seat % 2;
    const more = (declares ? needed : TRICKS + 1 - needed) - tricks[team];
    if (more <= 0) return declares ? "made it" : "beat it";
    return more > TRICKS - tricks[0] - tricks[1] ? "too few" : `need ${more}`;
  };
  const side = (team: number) => (you ? (you.seat % 2 === team ? "We" : "They") : team ? "E–W" : "N–S");
  const strain = trumps
    ? `${SUIT_NAMES[trumps]} are trumps`
    : needed === 0
      ? "must lose every trick"
      : "no trumps";
  return (
    <div class="standing">
      <span class="contract paper">{contract ? <BidMark bid={contract.bid} /> : "No bid"}</span>
      <span class="grow terms">
        <span class="clipped">
          {contract ? `by ${who(contract.seat)}, for ${view.contract_value}` : "10 a trick"}
        </span>
        <span class="clipped quiet">
          {view.joker_suit ? (
            <>
              joker in <SuitMark suit={view.joker_suit} />
            </>
          ) : (
            strain
          )}
        </span>
      </span>
      {needed === 0 ? (
        <span class="tally">
          <span class="quiet">Tricks lost</span>
          <b>
            {tricks[1 - ((contract?.seat ?? 0) % 2)]} of {TRICKS}
          </b>
        </span>
      ) : (
        teamsFrom(scene).map((team) => (
          <span key={team} class={`tally ${teamClass(team, viewpoint(scene))}`}>
            <span>
              {side(team)} have {tricks[team]}
            </span>
            <b>{wanted(team)}</b>
          </span>
        ))
      )}
    </div>
  );
}
