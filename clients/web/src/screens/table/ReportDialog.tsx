import { tell } from "../../browser/notices";
import { muted, toggleMute } from "../../browser/preferences";
import { shownName } from "../../logic/names";
import { send } from "../../net/socket";
import { Form, TextField } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { useFetched } from "../../ui/hooks";
import { Pending } from "../../ui/Page";
import type { About } from "../../wire";
import { t } from "../../words";

/** `text` is their line of chat, if the report is about one. */
export type Reported = { user: string; name: string; text?: string };

const LONGEST = 500;
const LONGEST_QUOTE = 150;

function quoted(line: string): string {
  const letters = [...line];
  const text = letters.length > LONGEST_QUOTE ? `${letters.slice(0, LONGEST_QUOTE).join("")}…` : line;
  return t("report.quote", { text });
}

export function ReportDialog({ table, of, onClose }: { table: string; of: Reported; onClose: () => void }) {
  const about = useFetched<About>("/api/about");
  const [user, name] = [of.user, shownName(of.name)];
  const quote = of.text ? quoted(of.text) : "";
  const report = async (typed: (name: string) => string) => {
    await send("report", { table, user, text: `${quote} ${typed("text")}` });
    if (typed("mute") && !muted.value.includes(user)) toggleMute(user);
    tell(t("report.sent"));
    onClose();
  };
  return (
    <Dialog title={t("report.name", { name })} onClose={onClose}>
      <Form verb={t("report.send")} does={report}>
        {quote && <p dir="auto">{quote}</p>}
        <TextField
          label={t("report.what_happened", { quoted: Boolean(quote) })}
          name="text"
          required={!quote}
          rows={3}
          maxLength={LONGEST - quote.length - 1}
          data-first
        />
        {about.data ? (
          <p class="quiet small">{t("report.what_is_sent", { name, days: about.data.report_days })}</p>
        ) : (
          <Pending of={about} />
        )}
        {!muted.value.includes(user) && (
          <label class="switch">
            <input type="checkbox" name="mute" />
            {t("report.mute_too")}
          </label>
        )}
      </Form>
    </Dialog>
  );
}
