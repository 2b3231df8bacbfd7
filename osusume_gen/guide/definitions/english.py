"""The forms in which an English sentence defines a term."""

import re
from collections.abc import Iterator
from itertools import filterfalse

from osusume_gen.guide.definitions.claim import Claim, has_open_bracket, split_after

_LONGEST = 300
_USUAL = 160
_FEWEST_WORDS = 4

_SENTENCE_END = re.compile(
    r"([.!?\n](?:(?<=\n)\s*\n|(?<!\n)(?<!\b[A-Za-z]\.)(?<!\bal\.)(?<!\bvs\.)(?<!\bcf\.)(?<!\bFig\.)"
    r"(?:\s+(?=[A-Z])|(?<=[a-z)]{2}\.)(?=[A-Z][a-z]))))"
)
_SUBJECT = re.compile(
    r"(?:In (?!this|our|that|addition|contrast|particular|turn)[\w ()-]{2,45}+, )?"
    r"(?:(?P<goal>[Tt]he (?:main |primary )?(?:goal|aim|objective) of (?:an? )?)"
    r"|[Tt]he (?:task|problem|term|concept|notion|field) (?:of )?|(?P<the>[Tt]he )|[Aa]n? )?"
    r"[\"“‘']?(?P<name>[\w+#-]++(?: [\w+#-]++){0,5}?)[\"”’']?(?: ?\((?P<alias>[^()]{1,70})\))?(?: task)?"
    r"(?P<rest>(?:,| ?[—–]| --| (?:is|are|can be|aims?|seeks?|refers?|denotes?|means|involves|consists|deals))"
    r"[ a-z].*)"
)

_ADVERB = r"(?:(?:\w+ly|often) )?"
_DOING = rf"{_ADVERB}\w{{2,}}ing\b"
_KIND = (
    "task|subtask|problem|process|procedure|act|practice|activity|study|science|field|subfield|branch|discipline"
    "|method|methodology|technique|approach|algorithm|paradigm|framework|formalism|theory|model|architecture|scheme"
    "|mechanism|structure|representation|language|protocol|standard|technology|device|system|network"
    "|phenomenon|property|ability|capability|tendency|condition|disease|disorder|measure|metric|degree|extent"
    "|ratio|proportion|unit|form|type|kind|class|family|set|collection|word|expression"
)
# ", which" is left out, since what follows it is mostly a comment.
_WHICH = r"(?: that| which|,? (?:where|whereby|wherein|when|in which|by which|to which|through which|whose))"
_AIMS = r"(?:(?:aims?|aiming|aimed|seeks?|seeking) (?:to|at))"
_SETS_APART = (
    rf"(?:{_WHICH}|,? (?:which )?{_AIMS}| (?:of|for) (?={_DOING})| to| concerned with| consisting (?:of|in)"
    r"| designed to)"
)
_MODIFIER = r"(?!(?:of|for|to|in|the|an?|that|which|with) )[\w()-]+"
_IN_A_FIELD = rf" in (?:{_MODIFIER} ){{0,4}}?{_MODIFIER}"
_A_KIND = rf"(?:an?|the) (?:{_MODIFIER},? ){{0,5}}?(?:{_KIND})(?:e?s)?(?:{_IN_A_FIELD})??{_SETS_APART}"
_THE_ACT = (
    "the (?:task|process|problem|act|practice|study|science|ability|phenomenon|tendency|degree|extent)"
    " (?:of|to|in which|by which|where|whereby)"
)
_BESIDE = r"(?:, (?:i\.e\.,? )?| ?[—–] ?| -- )"

_FORMS = tuple(
    (re.compile(rf"(?:{form}) ?(?P<account>.+)"), strength)
    for form, strength in (
        (rf" (?:is|are) {_THE_ACT}\b", 3),
        (rf" (?:(?:is|are|can be) {_ADVERB}defined as(?! \w+ if )|refers? to|denotes?)\b", 3),
        (rf"{_BESIDE}(?:{_THE_ACT}|defined as|which refers to|which is {_THE_ACT})\b", 2.3),
        (rf" (?:is|are) {_A_KIND}\b", 2),
        (rf" (?:{_AIMS}\b|(?:means|consists (?:in|of)|deals with) (?={_DOING}))", 2),
        (rf" involves (?={_DOING}(?: \S+){{8}})", 1.7),
        (rf"{_BESIDE}(?:which {_AIMS}|(?=an? ){_A_KIND})\b", 1.3),
    )
)
_GOAL = re.compile(r" is to (?P<account>.+)")

_POINTS_OUTSIDE = re.compile(
    r"\b(?:[Ww]e|[Oo]urs?|us|I|[Tt]his|[Tt]hese|here(?:in)?|above|below|following|former|latter|aforementioned|proposed"
    r"|such (?!as|that|an? )|the other|also|therefore|thus|then"
    r"|Figure|Fig|Table|Section|Eq|Equation|[Ss]hared [Tt]ask)\b"
)
_DAMAGED = re.compile(
    r"[_=\\{}^|$*<>~]|[(\[][ ,;]*[)\]]| [,.]|\b(?:of|the|an?|to|by|and)[,.]|\b[b-z] (?<!'s )(?<!’s )|\w- \w+ing"
)
# What a thing is good for, or how it fares, is not what it is.
_APPRAISES = re.compile(
    rf"{_ADVERB}(?:ha(?:s|ve)|can|could|may|are|plays?|remains?"
    r"|is (?:\w+ly|used|required|needed|applied|often|crucial|essential|important|useful)"
    r"|(?:address|improv|enhanc|alleviat|mitigat|overcom|solv|tackl|bridg|help|facilitat|benefit|boost|cop|deal"
    r"|achiev|allow|enabl|requir|suffer|promis|offer|support|advanc|aid|serv|receiv|attract|gain|need|outperform"
    r"|provid|reduc|assist|optimiz|pos)(?:e|es|s|ing)?)\b"
)
# "A popular method for X" names a use. It defines only if it goes on to say how. A task is defined by its aim.
_NAMES_A_USE = re.compile(
    rf".{{0,8}}?\b(?:an?|the) (?:{_MODIFIER},? ){{0,5}}?(?!(?:task|problem|process|ability|tendency) to)(?:{_KIND})s?"
    rf"(?:{_IN_A_FIELD})?? (?:to|for)\b(?![^,]*\b(?:by \w+ing|using|via|through|where|in which)\b)"
)
_CLAUSE_END = re.compile(
    r",? (?:but|yet|however|while)\b|, (?:which|and (?:is|has|it)|is|are|has|have)\b|;| and (?:is|has) "
)


def claims(text: str) -> Iterator[Claim]:
    # Many sentences start with "We" or "This", and are ruled out at once.
    for part in filterfalse(_POINTS_OUTSIDE.match, split_after(_SENTENCE_END, text)):
        # A plain space is the only white space that is printable, so most sentences need no splitting.
        sentence = part.strip() if part.isprintable() and "  " not in part else " ".join(part.split())
        subject = _SUBJECT.fullmatch(sentence) if len(sentence) <= _LONGEST else None
        # "The model" is one paper's own, and "the hidden Markov model (HMM)" is everyone's.
        if not subject or (subject["the"] and not subject["alias"]):
            continue
        for form, strength in ((_GOAL, 2.3),) if subject["goal"] else _FORMS:
            found = form.match(subject["rest"])
            if found and _is_sound(sentence, found["account"]) and not _NAMES_A_USE.match(found[0]):
                rest = len(found["account"]) - len(_CLAUSE_END.split(found["account"])[0])
                padding = rest / 100 + max(0, len(sentence) - _USUAL) / 160
                name, alias = subject["name"], subject["alias"] or ""
                yield Claim(name, alias, found["account"], sentence, strength, padding)
                break


def _is_sound(sentence: str, account: str) -> bool:
    return (
        sentence.endswith(".")
        and len(_CLAUSE_END.split(account)[0].split()) >= _FEWEST_WORDS
        and not _APPRAISES.match(account)
        and not (_POINTS_OUTSIDE.search(sentence) or _DAMAGED.search(sentence) or has_open_bracket(sentence))
    )
