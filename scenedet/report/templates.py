"""Fill the HTML templates in `page/`. Whatever goes into one is text, unless it says `|safe`."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_templates = Environment(
    loader=PackageLoader("scenedet.report", "page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)


def render(template: str, **values: Any) -> str:
    page = _templates.get_template(template).render(values)
    # A file name that is not valid Unicode holds surrogates.
    return page.encode(errors="replace").decode()
