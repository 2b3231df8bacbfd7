"""HTML escaping that gives plain strings. Making a `Markup` of every value would take a seventh of a page's time."""

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame

from osusume_gen.render._values import escaped, escaped_text

__all__ = ["QuickEscaping", "escaped", "escaped_text"]


class QuickEscaping(CodeGenerator):
    """Compiles templates that call `escaped`. Should Jinja stop calling `escape`, they are only slower."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")
