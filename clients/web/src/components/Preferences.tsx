import { fourColours, largePrint, sound } from "../browser/preferences";
import { Switch } from "../ui/controls";

export function Preferences() {
  return (
    <div>
      <Switch label="Four-colour suits" setting={fourColours} />
      <Switch label="Large print" setting={largePrint} />
      <Switch label="A sound on my turn" setting={sound} />
    </div>
  );
}
