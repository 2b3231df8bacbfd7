import markupsafe
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from osusume_gen.render.escaping import escaped

texts = st.text("a語<>&\"' ")


@given(texts | texts.map(Markup) | st.integers() | st.booleans() | st.none() | st.lists(texts))
def test_a_value_is_escaped_as_markupsafe_escapes_it(value):
    assert escaped(value) == markupsafe.escape(value)
