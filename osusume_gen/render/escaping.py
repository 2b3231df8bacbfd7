"""HTML escaping that gives plain strings. Making a `Markup` of every value would take a seventh of a page's time."""

import markupsafe
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup


def escaped(value: object) -> str:
    """The same text as `markupsafe.escape` gives. Most values need no change, and are returned as they are."""
    if type(value) is Markup:
        return value
    if type(value) is int:
        return str(value)
    if type(value) is str and not (
        "&" in value or "<" in value or ">" in value or '"' in value or "'" in value
    ):
        return value
    return markupsafe.escape(value)


class QuickEscaping(CodeGenerator):
    """Compiles templates that call `escaped`. Should Jinja stop calling `escape`, they are only slower."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")
