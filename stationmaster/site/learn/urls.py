"""The addresses of lessons, puzzles, the daily deal, notes and debriefs."""

from django.urls import path

from replays.viewer.urls import viewer_paths

from .views import daily, debrief, lessons, notes, puzzles

urlpatterns = [
    path("learn/", lessons.index, name="lessons"),
    path("learn/notes/", notes.choose, name="notes-choice"),
    path("learn/<slug:slug>/start/", lessons.start, name="lesson-start"),
    path("learn/<slug:slug>/<slug:key>/", lessons.table, name="lesson"),
    path("learn/<slug:slug>/<slug:key>/coach/", lessons.coach, name="lesson-coach"),
    path("puzzles/", puzzles.index, name="puzzles"),
    path("puzzles/<int:number>/start/", puzzles.start, name="puzzle-start"),
    *viewer_paths("puzzles/<slug:key>/solution/", "puzzle-solution", puzzles.solution),
    path("puzzles/<int:number>/<slug:key>/", puzzles.table, name="puzzle"),
    path("puzzles/<int:number>/<slug:key>/coach/", puzzles.coach, name="puzzle-coach"),
    path("daily/", daily.page, name="daily"),
    path("daily/play/", daily.play, name="daily-play"),
    path("daily/<slug:day>/", daily.page, name="daily-on"),
    path("daily/<slug:day>/game/", daily.table, name="daily-game"),
    path("daily/<slug:day>/game/<slug:key>/", daily.table, name="daily-extra-game"),
    *viewer_paths("daily/<slug:key>/par/", "daily-par", daily.par_replay),
    path("games/<slug:key>/note/", notes.take, name="note"),
    path("games/<slug:key>/debrief/", debrief.page, name="debrief"),
]
