import { useLayoutEffect, useRef } from "preact/hooks";
import { BidMark, Chip } from "../../cards/suits";
import { partnerInWords } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { nameOf, seatingAt, sideColour } from "../../logic/seating";
import { contractTerms, misereCount, tallies } from "../../logic/trickCount";
import { rich, t } from "../../words";

/** The contract, the trumps and the tricks, at a glance. */
export function ContractBar({ scene }: { scene: Scene }) {
  const { view, you } = scene;
  const inAuction = view.phase === "auction";
  const best = inAuction ? view.bids.filter(({ bid }) => bid !== "PASS").pop() : view.contract;
  const callsPartner = view.seats.length === 5 && Boolean(view.needed);
  const bar = useRef<HTMLDivElement>(null);
  // The page's notices lie below this, however many lines it takes.
  useLayoutEffect(() => {
    const place = () =>
      document.body.style.setProperty("--contract-ends", `${bar.current?.getBoundingClientRect().bottom}px`);
    const observer = new ResizeObserver(place);
    if (bar.current) observer.observe(bar.current);
    return () => {
      observer.disconnect();
      document.body.style.removeProperty("--contract-ends");
    };
  }, []);
  return (
    <div class="standing" ref={bar}>
      <p class="terms">
        {inAuction && <span>{t(best ? "table.highest_bid" : "table.auction_open")}</span>}
        {(best || !inAuction) && (
          <span class="contract paper">{best ? <BidMark bid={best.bid} /> : t("table.no_bid")}</span>
        )}
        {best && (
          <span>
            {t("table.bid_by", {
              name: best.seat === you?.seat ? t("prompt.you") : nameOf(seatingAt(scene), best.seat),
            })}
          </span>
        )}
        {!inAuction && <span class="quiet">{contractTerms(view)}</span>}
        {inAuction && !best && view.set && (
          <span class="tag">{t(view.practice ? "lobby.practice" : "table.set_deals")}</span>
        )}
        {inAuction && !best && view.settings.rated && <span class="tag">{t("table.rated")}</span>}
      </p>
      {!inAuction && <Tricks scene={scene} />}
      {view.phase === "play" && callsPartner && <Call scene={scene} />}
    </div>
  );
}

function Call({ scene }: { scene: Scene }) {
  const { view, you } = scene;
  if (!view.called) return <p class="tallies quiet">{t("table.no_call")}</p>;
  return (
    <p class="tallies called">
      <span>{rich("table.called_card", { card: <Chip card={view.called} /> })}</span>
      {view.partner !== null ? (
        <span>{partnerInWords(scene, view.partner)}</span>
      ) : you?.partner ? (
        <b class="team-0">{t("table.secret_partner")}</b>
      ) : (
        <span class="quiet">{t("table.partner_hidden")}</span>
      )}
    </p>
  );
}

function Tricks({ scene }: { scene: Scene }) {
  const seating = seatingAt(scene);
  const { contract, needed } = scene.view;
  if (contract && needed === 0) return <p class="tallies">{misereCount(scene)}</p>;
  return (
    <p class="tallies">
      {tallies(scene).map(({ side, held, needed }) => (
        <span key={side} class={side === undefined ? "quiet" : sideColour(seating, side)}>
          {held}
          {needed && <b> · {needed}</b>}
        </span>
      ))}
    </p>
  );
}
