import { Countdown } from "../../components/Countdown";
import { type OpenPrompt, promptOf } from "../../logic/actions";
import type { Scene } from "../../logic/pacing";
import { useSecondsUntil } from "../../ui/hooks";

/** What a table that has not started is waiting for. Time alone can change it. */
export function useStatus(scene: Scene): OpenPrompt | undefined {
  const due = scene.prompts.find(({ after }) => after)?.after;
  useSecondsUntil(due && due + scene.clockOffset);
  return promptOf(scene, "status", Date.now() - scene.clockOffset);
}

export function Status({ status, scene }: { status?: OpenPrompt; scene: Scene }) {
  return (
    <div class={status?.yours && status.until ? "row loss" : "row"}>
      <p class="grow" role="status">
        {status?.text}
      </p>
      {status?.until && <Countdown until={status.until + scene.clockOffset} />}
    </div>
  );
}
