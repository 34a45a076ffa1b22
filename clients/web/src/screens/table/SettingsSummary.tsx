import { settingsInWords } from "../../logic/settings";
import type { View } from "../../wire";

export function SettingsSummary({ view }: { view: View }) {
  return <>{settingsInWords(view)}</>;
}
