import { useEffect, useState } from "preact/hooks";
import { alertsAreOn, needsInstalling, setAlerts, whyNoAlerts } from "../browser/alerts";
import { tell } from "../browser/notices";
import { stored } from "../browser/stored";
import { inStep, onlyWhileOpen } from "../net/push";
import { Button } from "../ui/controls";
import { t } from "../words";

const MOST_DECLINED = 20;

// By their sentences, so that a no at a club night still leaves the question for a slow game.
const declined = stored<string[]>("notifications-declined", []);

/** What nobody here can mend, or was refused long ago, is said only beside the switch. */
export const isWorthAsking = (why: string, hasAsked = false) =>
  !alertsAreOn() && !declined.value.includes(why) && (!whyNoAlerts() || needsInstalling || hasAsked);

/** Offers notifications where they would help. `why` says what they would tell of. */
export function AskToNotify({ why, onAnswer }: { why: string; onAnswer?: () => void }) {
  const [hasAsked, setHasAsked] = useState(false);
  const whyNot = whyNoAlerts();
  const isAsking = isWorthAsking(why, hasAsked);
  useEffect(() => {
    if (!isAsking) onAnswer?.();
  }, [isAsking]);
  if (!isAsking) return null;
  const turnOn = async () => {
    setHasAsked(true);
    await setAlerts(true);
    await inStep();
    if (alertsAreOn()) tell(t(onlyWhileOpen.value ? "push.only_while_open" : "push.on"));
  };
  return (
    <div class="stack">
      <p class="small">{why}</p>
      {whyNot && (
        <p class="quiet small" role="status">
          {whyNot}
        </p>
      )}
      <div class="row wrap">
        {!whyNot && <Button does={turnOn}>{t("push.turn_on")}</Button>}
        <Button class="flat" does={() => (declined.value = [...declined.value, why].slice(-MOST_DECLINED))}>
          {t("invite.not_now")}
        </Button>
      </div>
    </div>
  );
}
