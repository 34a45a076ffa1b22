/** The course: its contents at /learn, and each step at /learn/{step}. */

import { COURSE_DONE, courseStep } from "../../browser/preferences";
import { go } from "../../browser/router";
import { stored } from "../../browser/stored";
import { request } from "../../net/http";
import { identity, isNamed, keptOut } from "../../net/identity";
import { playFirstGame } from "../../net/newTables";
import { Button } from "../../ui/controls";
import { useFetched, useLoaded } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/Link";
import { Page, Pending } from "../../ui/Page";
import type { Attempt, Course, LessonStep, Verdict } from "../../wire";
import { t } from "../../words";
import { Exercise } from "../table/Exercise";
import "./course.css";

const stepsDone = stored<string[]>("course-steps-done", []);

export function CoursePage({ step }: { step?: string }) {
  return step ? <Step id={step} /> : <Contents />;
}

function Contents() {
  const course = useFetched<Course>("/api/course");
  const steps = course.data?.lessons.flatMap((lesson) => lesson.steps) ?? [];
  const isDone = courseStep.value === COURSE_DONE;
  const reached = isDone ? steps.length : Math.max(0, steps.indexOf(courseStep.value ?? ""));
  return (
    <Page title={t("lobby.learn")} narrow>
      <h1>{t("learn.heading", { finished: isDone })}</h1>
      {course.data ? (
        <>
          <p>{isDone ? t("learn.about_first_game", { screen: "page" }) : course.data.introduction}</p>
          {isDone ? (
            <FirstGame />
          ) : (
            <Link class="button main big" href={`/learn/${steps[reached]}`}>
              {t("learn.begin", { begun: reached > 0 })}
            </Link>
          )}
          <ol class="lessons link-list panel" aria-label={t("learn.lessons")}>
            {course.data.lessons.map(({ id, title, steps: own }, index) => (
              <li key={id}>
                <Link href={`/learn/${own[0]}`} aria-current={own.includes(steps[reached] ?? "") && "step"}>
                  {index + 1}. {title}
                  {stepsDone.value.includes(own[own.length - 1] ?? "") && (
                    <span role="img" aria-label={t("learn.done")}>
                      <Icon name="tick" />
                    </span>
                  )}
                </Link>
              </li>
            ))}
          </ol>
        </>
      ) : (
        <Pending of={course} />
      )}
    </Page>
  );
}

function FirstGame() {
  // The lobby is where a members-only server asks for its code.
  if (keptOut.value) {
    return (
      <Link class="button main big" href="/">
        {t("learn.join")}
      </Link>
    );
  }
  return (
    <Button class="main big" does={playFirstGame}>
      {t("learn.play_first_game")}
    </Button>
  );
}

function remember(step: string, next: string | null): void {
  stepsDone.value = [...new Set([...stepsDone.value, step])];
  if (courseStep.value !== COURSE_DONE) courseStep.value = next ?? COURSE_DONE;
}

/** The last step stays on screen while the next is fetched, so that the table does not blink. */
function Step({ id }: { id: string }) {
  const token = isNamed.value ? identity.value?.token : undefined;
  const shown = useLoaded(id, () => request<LessonStep>(`GET /api/course/${id}`, undefined, token));
  if (!shown.data) {
    return (
      <Page title={t("lobby.learn")} narrow>
        <Pending of={shown} />
        {shown.error && <Link href="/learn">{t("learn.to_lessons")}</Link>}
      </Page>
    );
  }
  const { title, prompt, position, next } = shown.data;
  const tryMove = async (move: Attempt | null) => {
    const verdict = await request<Verdict>(`POST /api/course/${shown.key}`, { move }, token);
    if (verdict.answer) remember(shown.key ?? id, next);
    return verdict;
  };
  return (
    <Exercise key={shown.key} back="/learn" {...{ title, prompt, position, tryMove }}>
      <Button class="main" does={() => go(next ? `/learn/${next}` : "/learn", { replace: true })}>
        {t("learn.next")}
      </Button>
    </Exercise>
  );
}
