"""What is done to every value on every page: reading it from the page's data, and escaping it."""

cimport cython

import html

import markupsafe

cdef object Markup = markupsafe.Markup


def escaped(value):
    """The same text as `markupsafe.escape` gives. Most values need no change, and are returned as they are."""
    if type(value) is Markup:
        return value
    if type(value) is int:
        return str(value)
    if type(value) is str and not _needs_escaping(value, quotes=True):
        return value
    return markupsafe.escape(value)


def escaped_text(text):
    """For text between tags, where quotation marks can stay."""
    return text if type(text) is str and not _needs_escaping(text, quotes=False) else html.escape(text, quote=False)


cdef inline bint _needs_escaping(str text, bint quotes):
    cdef Py_UCS4 character
    for character in text:
        if character in "&<>" or (quotes and character in "\"'"):
            return True
    return False


@cython.final
cdef class AttributeReader:
    """Reads an attribute as `getattr` does, and asks `otherwise` where the owner has none of that name."""

    cdef object _otherwise

    def __init__(self, otherwise):
        self._otherwise = otherwise

    def read(self, owner, name):
        try:
            return getattr(owner, name)
        except AttributeError:
            pass
        return self._otherwise(owner, name)
