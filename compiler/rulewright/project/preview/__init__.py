"""The editing loop: watch the rules, rebuild them, and keep an open page up to date."""

from .loop import Preview as Preview
from .loop import Round as Round
from .loop import serve as serve
