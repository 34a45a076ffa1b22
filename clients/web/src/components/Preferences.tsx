import { useId, useState } from "preact/hooks";
import { alertsAreOn, setAlerts, whyNoAlerts } from "../browser/alerts";
import { attempt } from "../browser/notices";
import { fourColours, largePrint, playForced, sound } from "../browser/preferences";
import { stayAwake, whyNoWakeLock } from "../browser/wakeLock";
import { onlyWhileOpen } from "../net/push";
import { Switch } from "../ui/controls";
import { t } from "../words";
import { LanguageSwitch } from "./LanguageSwitch";

/** With `realCards` the page has no turns to tell of, and no cards to play. A `slow` game plays its own. */
export function Preferences({ realCards, slow }: { realCards?: boolean; slow?: boolean }) {
  return (
    <div>
      <Switch label={t("lobby.four_colours")} setting={fourColours} />
      <Switch label={t("lobby.large_print")} setting={largePrint} />
      {!realCards && (
        <>
          <Switch label={t("lobby.sound")} setting={sound} />
          {!slow && <Switch label={t("lobby.play_forced")} setting={playForced} />}
          <DeviceSwitch
            label={t("lobby.notify")}
            on={alertsAreOn()}
            whyNot={whyNoAlerts()}
            note={alertsAreOn() && onlyWhileOpen.value ? t("push.only_while_open") : undefined}
            set={setAlerts}
          />
        </>
      )}
      <DeviceSwitch
        label={t("lobby.stay_awake")}
        on={stayAwake.value}
        whyNot={whyNoWakeLock()}
        set={async (on) => (stayAwake.value = on)}
      />
      <LanguageSwitch />
    </div>
  );
}

type Props = {
  label: string;
  on: boolean;
  whyNot?: string;
  note?: string;
  set: (on: boolean) => Promise<unknown>;
};

/** A switch for something that the browser may withhold, which then says why. */
function DeviceSwitch({ label, on, whyNot, note, set }: Props) {
  const reason = useId();
  const said = whyNot ?? note;
  const [, setAnswered] = useState(0);
  const toggle = async () => {
    await attempt(set(!on));
    // If the browser's question was dismissed, drawing again clears the box.
    setAnswered((count) => count + 1);
  };
  return (
    <>
      <label class={whyNot ? "switch quiet" : "switch"}>
        <input
          type="checkbox"
          checked={on && !whyNot}
          disabled={Boolean(whyNot)}
          aria-describedby={said && reason}
          onChange={toggle}
        />
        {label}
      </label>
      {said && (
        <p id={reason} class="quiet small">
          {said}
        </p>
      )}
    </>
  );
}
