"""The list of lessons, their tables, and the coach."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from stationmaster.engine.game_types import FIRST_LEVEL, LEVELS
from stationmaster.server import limits

from ..coach import advise, highlights, pointer
from ..lessons import course
from . import practice


@never_cache
def index(request: HttpRequest) -> HttpResponse:
    done, begun = practice.achievements(request), practice.begun(request)
    lessons = list(course().values())
    to_do = [lesson for lesson in lessons if lesson.key not in done]
    context = {
        "lessons": lessons,
        "done": done,
        "begun": begun,
        "passed": len(lessons) - len(to_do),
        "next": min(to_do, key=lambda lesson: lesson.key not in begun, default=None),
    }
    return render(request, "learn/lessons.html", context)


@require_POST
@limits.limited("new tables")
def start(request: HttpRequest, slug: str) -> HttpResponse:
    return practice.start(request, practice.find(course(), slug))


@never_cache
def table(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    return practice.table_page(request, key, practice.find(course(), slug).title, "lessons")


@never_cache
def coach(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    lesson, lessons = practice.find(course(), slug), list(course().values())
    board, verdict = practice.progress(request, lesson, key)
    game, events = board.game, [entry.event for entry in board.entries()]
    advice = advise(lesson, game, events)
    point = pointer(game, advice.step.move) | {"look": highlights(advice.step)} if advice else {}
    context = {
        "lesson": lesson,
        "count": len(lessons),
        "verdict": verdict,
        "advice": advice,
        "goals": [(goal, goal.met(game, events)) for goal in lesson.goals],
        "key": key,
        # Only a lesson with a floor is played as a whole game.
        "debriefed": game.result and game.settings.min_combined_revenue,
        "first_level": LEVELS[FIRST_LEVEL].name,
        "point": json.dumps(point),
        "next": next(iter(lessons[lesson.number :]), None),
    }
    return render(request, "learn/_lesson_coach.html", context)
