import type { ActionLog } from "../../wire";
import { rich, t } from "../../words";
import { Pages, Panel, when } from "./parts";

export function Log() {
  return (
    <Panel title={t("operator.log")}>
      <Pages path="/log" draw={Actions} />
    </Panel>
  );
}

function Actions({ actions }: ActionLog, isFirst: boolean) {
  if (!actions.length) return isFirst && <p class="quiet">{t("operator.empty_log")}</p>;
  return (
    <ol class="rows">
      {actions.map(({ id, at, by, via, text }) => (
        <li key={id} class="logged">
          <p>{text}</p>
          <p class="quiet small">
            {rich("operator.done_by", { when: when(at), via, name: <bdi>{by}</bdi> })}
          </p>
        </li>
      ))}
    </ol>
  );
}
