import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.views.hosting import limit_new_tables

from ..coach import advise, pointer, sights
from ..lessons import course
from . import practice


@never_cache
def index(request: HttpRequest) -> HttpResponse:
    done = practice.achievements(request)
    lessons = list(course().values())
    to_do = [lesson for lesson in lessons if lesson.key not in done]
    context = {"lessons": lessons, "done": done, "passed": len(lessons) - len(to_do), "next": next(iter(to_do), None)}
    return render(request, "learn/lessons.html", context)


@require_POST
@limit_new_tables
def start(request: HttpRequest, slug: str) -> HttpResponse:
    return practice.deal(request, practice.find(course(), slug).save, "lesson", slug)


@never_cache
def table(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    return practice.table_page(request, key, practice.find(course(), slug).title, "lessons")


@never_cache
def coach(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    lesson, lessons = practice.find(course(), slug), list(course().values())
    game, events = practice.progress(request, key)
    advice = advise(lesson, game, events)
    if advice.passed:
        practice.record(request, lesson.key)
    point = pointer(game, advice.step.move) | {"look": sights(advice.step)} if advice.step else {}
    context = {
        "lesson": lesson,
        "count": len(lessons),
        "advice": advice,
        "goals": zip(lesson.goals, advice.met, strict=True),
        "point": json.dumps(point),
        "next": next(iter(lessons[lesson.number :]), None),
    }
    return render(request, "learn/_lesson_coach.html", context)
