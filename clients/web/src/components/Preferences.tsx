import { useId, useState } from "preact/hooks";
import { alertsAreOn, setAlerts, whyNoAlerts } from "../browser/alerts";
import { attempt } from "../browser/notices";
import { fourColours, largePrint, playForced, sound } from "../browser/preferences";
import { stayAwake, whyNoWakeLock } from "../browser/wakeLock";
import { Switch } from "../ui/controls";

export function Preferences() {
  return (
    <div>
      <Switch label="Four-colour suits" setting={fourColours} />
      <Switch label="Large print" setting={largePrint} />
      <Switch label="A sound on my turn" setting={sound} />
      <Switch label="Play a forced card for me" setting={playForced} />
      <DeviceSwitch label="Notify me of my turn" on={alertsAreOn()} whyNot={whyNoAlerts()} set={setAlerts} />
      <DeviceSwitch
        label="Keep the screen awake in a game"
        on={stayAwake.value}
        whyNot={whyNoWakeLock()}
        set={async (on) => (stayAwake.value = on)}
      />
    </div>
  );
}

type Props = { label: string; on: boolean; whyNot?: string; set: (on: boolean) => Promise<unknown> };

/** A switch for something that the browser may withhold, which then says why. */
function DeviceSwitch({ label, on, whyNot, set }: Props) {
  const reason = useId();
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
          aria-describedby={whyNot && reason}
          onChange={toggle}
        />
        {label}
      </label>
      {whyNot && (
        <p id={reason} class="quiet small">
          {whyNot}
        </p>
      )}
    </>
  );
}
