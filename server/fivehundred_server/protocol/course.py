"""The course on the wire."""

from msgspec import Struct

from .exercises import Position


class Lesson(Struct, frozen=True):
    """`steps` are ids, in order."""

    id: str
    title: str
    steps: tuple[str, ...]


class Course(Struct, frozen=True):
    introduction: str
    lessons: tuple[Lesson, ...]


class LessonStep(Struct, frozen=True):
    """`next` is the id of the step that follows, or null at the end of the course."""

    title: str
    prompt: str
    position: Position
    next: str | None
