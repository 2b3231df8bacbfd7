"""Tells surveys and tutorials by their stated type, or else by how they speak of themselves."""

import re

from osusume_gen.papers import Paper

_TYPE = re.compile(
    r"survey|tutorial|^review(?:[ -]article)?$|overview|解説|総説|サーベイ|チュートリアル", re.I
)
_TITLE = re.compile(
    r"(?:^|: )(?:an? (?:[\w-]+ ){0,2})?(?:survey|review|(?<=\w )overview|primer|tutorial)(?: (?:of|on)\b|$|:| and )"
    r"|(?:^|: )(?:an? (?:[\w-]+ )?)?introduction(?: to\b|$)"
    r"|\b(?:literature|systematic) (?:review|survey)|^(?:recent )?advances in\b"
    r"|(?:サーベイ|研究動向|技術動向|概観|概説|総説|入門|チュートリアル|の現状と(?:展望|今後の課題))(?:\W|$)",
    re.I,
)
_ABSTRACT = re.compile(
    r"this (?:survey|tutorial)\b|(?:we|paper|article) (?:surveys?|reviews?) (?:the |recent |existing |and )"
    r"|(?:概説|サーベイ)(?:する|を行う)|(?:研究|動向|技術)(?:を|について)概観する"
)
# A report on one event, or a questionnaire, introduces no subject.
_NOT_A_SURVEY = re.compile(
    r"shared task|special issue|workshop|challenge\b|\btask\b|\btrack\b|campaign|questionnaire|respondents|アンケート",
    re.I,
)
_ABSTRACT_HINTS = ("survey", "tutorial", "review", "概説", "概観", "サーベイ")


def is_survey(paper: Paper) -> bool:
    if paper.type and _TYPE.search(paper.type):
        return True
    title, abstract = "\n".join(paper.title.values()), " ".join(paper.abstract.values()).lower()
    says_so = any(map(_TITLE.search, paper.title.values())) or (
        any(hint in abstract for hint in _ABSTRACT_HINTS) and _ABSTRACT.search(abstract) is not None
    )
    return says_so and not _NOT_A_SURVEY.search(title) and "questionnaire" not in abstract
