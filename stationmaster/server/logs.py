"""Log lines, with secrets taken out."""

import logging
import re

# Each keeps its first group. A database's error can quote the row or the query that it failed on.
_SECRETS = re.compile(
    r"(/accounts/(?:reset|unsubscribe)/|/replays/shared/)\S+|(://[^/\s:@]*:)[^\s@]+(?=@)"
    r"|^((?:DETAIL|CONTEXT|LINE \d+):).*",
    re.MULTILINE,
)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(r"\1\2\3…", super().format(record))
