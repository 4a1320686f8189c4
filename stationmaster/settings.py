"""Django's settings, read from the environment. With nothing set, the site needs no other service."""

import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from stationmaster.server import addresses

env = environ.Env()

DATA = Path(
    env.str("STATIONMASTER_DATA", "").strip() or platformdirs.user_data_dir("stationmaster", False)
).expanduser()
DATA.mkdir(mode=0o700, parents=True, exist_ok=True)


def _stored_secret(path: Path) -> str:
    if not path.exists():
        # Linked into place whole, so that two processes starting together agree on one key.
        with NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()


SECRET_KEY = env.str("STATIONMASTER_SECRET_KEY", "") or _stored_secret(DATA / "secret-key")
DEBUG = env.bool("STATIONMASTER_DEBUG", False)

PUBLIC_URL = addresses.public_url(env.str("STATIONMASTER_URL", ""))
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
BEHIND_PROXY = PUBLIC_URL.startswith("https://")
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Whether other names under the host's domain must use HTTPS too is not this site's to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "stationmaster.site.operations",
    "stationmaster.site.pages",
    "stationmaster.site.learn",
    "replays",
    "games",
    "accounts",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "stationmaster.server.refusals.explain_missing_https",
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "stationmaster.server.security_policy.content_security_policy",
    "stationmaster.server.repeated_forms.forms_work_once",
    "accounts.sessions.LastingSessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "stationmaster.server.old_csrf_secrets.forms_outlast_signing_in",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "stationmaster.server.refusals.explain_silent_refusals",
]
CSRF_FAILURE_VIEW = "stationmaster.server.refusals.csrf_failure"
ROOT_URLCONF = "stationmaster.urls"
ASGI_APPLICATION = "stationmaster.asgi.application"

# A wheel carries the templates and static files inside the package.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "games.views.art_tags",
                "stationmaster.server.links",
                "stationmaster.server.slots",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_USE_MANIFEST = False
SERVESTATIC_MAX_AGE = 0

SQLITE_NAME = "stationmaster.sqlite3"
if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db_url("DATABASE_URL")}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA / SQLITE_NAME}}
_options = DATABASES["default"].setdefault("OPTIONS", {})
if "sqlite" in DATABASES["default"]["ENGINE"]:
    _options.update(
        transaction_mode="IMMEDIATE", timeout=20, init_command="PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
    )
    # The threads of sockets and workers keep their connections. A page's is closed when it is answered.
    DATABASES["default"].update(CONN_MAX_AGE=None, ENGINE="stationmaster.server.sqlite")
else:
    _options["pool"] = {"min_size": 1, "max_size": 16, "timeout": 5, "reconnect_timeout": 2}
    # Left alone, psycopg waits over two minutes for a server that doesn't answer.
    _options.setdefault("connect_timeout", 5)
    DATABASES["default"]["ENGINE"] = "stationmaster.server.postgres"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = addresses.redis_url(env.str("REDIS_URL", ""))
# Room enough that one rate limit's count doesn't push out another's.
_IN_MEMORY = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 50_000}}
# The answers to forms are larger, and are soon of no use.
_ANSWERS = _IN_MEMORY | {"LOCATION": "answers", "OPTIONS": {"MAX_ENTRIES": 3000}}
CACHES: dict[str, Any] = {"default": _IN_MEMORY, "shared": _IN_MEMORY, "answers": _ANSWERS}
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
    }
    CACHES = {
        "default": {"BACKEND": "stationmaster.server.cache.SharedOrLocal", "LOCATION": "local"},
        "local": _IN_MEMORY,
        "answers": {"BACKEND": "stationmaster.server.cache.SharedOrLocal", "LOCATION": "local answers"},
        "local answers": _ANSWERS,
        "shared": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 2},
        },
    }

CELERY_BROKER_URL = addresses.broker_url(REDIS_URL) if REDIS_URL else "memory://localhost/"
# Queueing a task soon fails while Redis is away, where by default it would hold up the move that queued it.
# The socket's timeout must outlast the second for which a worker waits on an empty queue.
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 2} if REDIS_URL else {"polling_interval": 0.01}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_TASK_ROUTES = dict.fromkeys(
    ("games.tasks.work_out_*", "games.tasks.make_the_rounds", "replays.*", "stationmaster.site.*"), "background"
)
CELERY_BEAT_SCHEDULE = {
    "wake bots": {"task": "games.tasks.wake_bots", "schedule": 2, "options": {"expires": 10}},
    "make the rounds": {"task": "games.tasks.make_the_rounds", "schedule": 30, "options": {"expires": 30}},
    "sweep replays": {"task": "replays.tasks.sweep", "schedule": 15},
    "clear away": {
        "task": "stationmaster.site.operations.tasks.clear_away",
        "schedule": 3600,
        "options": {"expires": 3600},
    },
}

LIMIT_SCALE = env.float("STATIONMASTER_LIMIT_SCALE", 1)
if not 0 < LIMIT_SCALE <= 1e6:
    raise ImproperlyConfigured("STATIONMASTER_LIMIT_SCALE multiplies the rate limits. Give it a number such as 3.")

REPLAYS_NEED_APPROVAL = env.bool("STATIONMASTER_APPROVE_REPLAYS", True)

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "my-games"
LOGOUT_REDIRECT_URL = "front"
# A guest's games hang on the session alone. It runs from the last visit.
SESSION_COOKIE_AGE = 365 * 24 * 3600

REGISTRATION_OPEN = env.bool("STATIONMASTER_REGISTRATION_OPEN", True)
INVITATION_CODE = env.str("STATIONMASTER_INVITATION_CODE", "").strip()

MAIL_WORKS = bool(env.str("EMAIL_URL", "").strip())
if MAIL_WORKS:
    if not PUBLIC_URL:
        raise ImproperlyConfigured("Mail carries links to the site, so EMAIL_URL needs STATIONMASTER_URL too.")
    vars().update(env.email_url("EMAIL_URL"), EMAIL_TIMEOUT=10)
    DEFAULT_FROM_EMAIL = env.str("STATIONMASTER_MAIL_FROM", f"Station Master <no-reply@{ALLOWED_HOSTS[-1]}>")
WEBHOOK_HOSTS = [
    host.strip().lower() for host in env.list("STATIONMASTER_WEBHOOK_HOSTS", default=["discord.com", "hooks.slack.com"])
]

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "stationmaster.server.logs.RedactingFormatter",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # It would advise a setting that this site doesn't have. `server.origins` says what to set.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
