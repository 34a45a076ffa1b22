"""The course on the wire."""

from msgspec import Struct

from .exercises import Position
from .wording import Said


class Lesson(Struct, frozen=True):
    """`steps` are ids, in order."""

    id: str
    title: Said
    steps: tuple[str, ...]


class Course(Struct, frozen=True):
    introduction: Said
    lessons: tuple[Lesson, ...]


class LessonStep(Struct, frozen=True):
    """`next` is the id of the step that follows, or null at the end of the course."""

    title: Said
    prompt: Said
    position: Position
    next: str | None
