import { useCatalogue } from "../../components/catalogue";
import { settingsInWords } from "../../logic/settings";
import type { View } from "../../wire";

export function SettingsSummary({ view }: { view: View }) {
  return <>{settingsInWords(useCatalogue().data?.settings ?? [], view).join(" · ")}</>;
}
