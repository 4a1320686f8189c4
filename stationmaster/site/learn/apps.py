from django.apps import AppConfig


class LearnConfig(AppConfig):
    name = "stationmaster.site.learn"

    def ready(self) -> None:
        from accounts.signals import guest_merged
        from games.signals import moved

        from .merging import merge
        from .receivers import keep_progress

        guest_merged.connect(merge)
        moved.connect(keep_progress)
