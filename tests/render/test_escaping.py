import html
from types import SimpleNamespace

import markupsafe
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import Environment, Undefined
from markupsafe import Markup

from osusume_gen.render._values import AttributeReader
from osusume_gen.render.escaping import escaped, escaped_text

texts = st.text("aé語𠮷<>&\"' ")


@given(texts | texts.map(Markup) | st.integers() | st.booleans() | st.none() | st.lists(texts))
def test_a_value_is_escaped_as_markupsafe_escapes_it(value):
    assert escaped(value) == markupsafe.escape(value)


@given(texts)
def test_text_between_tags_is_escaped_as_the_standard_library_escapes_it(text):
    assert escaped_text(text) == html.escape(text, quote=False)


def test_a_template_finds_an_attribute_then_a_key_and_then_nothing():
    read = AttributeReader(Environment().getattr).read
    assert read(SimpleNamespace(room="A"), "room") == "A"
    assert read({"room": "B"}, "room") == "B"
    assert isinstance(read({}, "room"), Undefined)
