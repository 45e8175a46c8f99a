"""The app's one HTML page."""

from collections.abc import Mapping

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from virage_api.web.build.release import PAGE

_TEMPLATES = Environment(
    loader=FileSystemLoader(PAGE),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def page_html(app: str, language: str = "en", invitation: Mapping[str, str] | None = None) -> str:
    return _TEMPLATES.get_template("index.html").render(app=app, language=language, invitation=invitation)
