import { chooseLanguage, language } from "../browser/language";
import { Icon } from "../ui/Icon";
import { languages, t } from "../words";

/** The globe is for someone who cannot read the page. */
export function LanguageSwitch() {
  return (
    <label class="language">
      <Icon name="globe" />
      <select
        aria-label={t("lobby.language")}
        value={language}
        onChange={(event) => chooseLanguage(event.currentTarget.value)}
      >
        {Object.entries(languages).map(([tag, name]) => (
          <option key={tag} value={tag} lang={tag}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
