/** What someone asks of the table: an offer, or a seat. It is far from the cards, and never takes the focus. */

import { useEffect } from "preact/hooks";
import { chime } from "../../browser/chime";
import { announce } from "../../browser/notices";
import type { Scene } from "../../logic/pacing";
import type { Question as Asked } from "../../logic/questions";
import { perform } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Arming } from "./Arming";
import { Clock } from "./Clock";

export function Question({ question, scene }: { question: Asked; scene: Scene }) {
  const { id, words, deadline, answers } = question;
  const isYours = answers.length > 0;
  useEffect(() => {
    if (!isYours) return;
    announce(`Choose ${answers.map(({ label }) => label).join(" or ")}, above the table.`);
    chime();
  }, [id, isYours]);
  return (
    <section class="question" aria-label="A question">
      <p class="grow">{words}</p>
      <Clock until={deadline ?? null} scene={scene} />
      {isYours && (
        <Arming key={id}>
          {answers.map(({ label, command }) => (
            <Button key={label} does={() => perform(command)}>
              {label}
            </Button>
          ))}
        </Arming>
      )}
    </section>
  );
}
