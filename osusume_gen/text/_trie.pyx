"""Walks a prefix tree of phrases from every token of a text. `phrases.PhraseTrie` builds the tree."""

from libc.stdint cimport int32_t

import numpy as np


cdef inline int32_t _child(const int32_t* node_units, int32_t low, int32_t high, int32_t unit) noexcept nogil:
    """The node from `low` up to `high` that has this unit, or 0. Their units are in order."""
    cdef int32_t count = high - low, half
    while count > 1:
        half = count >> 1
        low += half if node_units[low + half] <= unit else 0
        count -= half
    return low if count and node_units[low] == unit else 0


def find(const int32_t[::1] parents, const int32_t[::1] node_units, const int32_t[::1] node_phrases,
         const int32_t[::1] units):
    """Returns the first token and the phrase of each match, in text order and with the longer first.

    Node 0 is the root. The other nodes are in order of their parents, and then of their units.
    """
    cdef Py_ssize_t nodes = parents.shape[0], tokens = units.shape[0], token, place, matches = 0
    cdef int32_t node, child
    if nodes == 0 or node_units.shape[0] != nodes or node_phrases.shape[0] != nodes:
        raise ValueError("the nodes' arrays do not fit each other")
    for node in range(1, nodes):
        if not (0 <= parents[node] < node and parents[node - 1] <= parents[node] and node_units[node] >= 0):
            raise ValueError(f"node {node} is out of order")

    # The children of node n are the nodes from first_child[n] up to first_child[n + 1].
    cdef const int32_t[::1] first_child = np.cumsum(
        np.append(1, np.bincount(parents[1:], minlength=nodes)), dtype=np.int32
    )
    # The root has the most children and is asked at every token, so it has a table.
    cdef int32_t[::1] child_of_root = np.zeros(np.max(node_units[1:first_child[1]], initial=0) + 1, np.int32)
    cdef int32_t[::1] reached = np.zeros(tokens, np.int32)
    with nogil:
        for node in range(1, first_child[1]):
            child_of_root[node_units[node]] = node
        for token in range(tokens):
            child = child_of_root[units[token]] if 0 <= units[token] < child_of_root.shape[0] else 0
            place = token + 1
            while child:
                reached[token] = node = child
                matches += node_phrases[node] >= 0
                if place == tokens:
                    break
                child = _child(&node_units[0], first_child[node], first_child[node + 1], units[place])
                place += 1

    result = np.empty(matches, np.int32), np.empty(matches, np.int32)
    cdef int32_t[::1] starts = result[0], phrases = result[1]
    with nogil:
        place = 0
        for token in range(tokens):
            node = reached[token]
            while node:
                if node_phrases[node] >= 0:
                    starts[place], phrases[place] = token, node_phrases[node]
                    place += 1
                node = parents[node]
    return result
