"""Tells surveys, retracted papers and front matter, by their stated type or by how they speak of themselves."""

import re

from osusume_gen.papers import Paper

_SURVEY_TYPE = re.compile(
    r"survey|tutorial|^review(?:[ -]article)?$|overview|解説|総説|サーベイ|チュートリアル", re.I
)
_ADJECTIVES = (
    r"(?:(?:brief|short|comprehensive|critical|systematic|structured|comparative|technical|gentle|practical|concise"
    r"|selective|contemporary|unified|thorough|historical|introductory|narrative|scoping|integrative|literature"
    r"|in-depth|hands-on|mini|state-of-the-art|and),? )*"
)
_OPENS = r"(?:^|[:?!.] | [-–—]+ |[–—])"
_SURVEY_TITLE = re.compile(
    rf"{_OPENS}(?:an? )?{_ADJECTIVES}(?:survey|review|primer|tutorial)(?: (?:of|on|and|from)\b|\W*$)"
    rf"|{_OPENS}an? [\w-]+ survey (?:of|on)\b|^(?:survey|tutorial):|{_OPENS}surveying the landscape"
    rf"|{_OPENS}(?:an? {_ADJECTIVES})?introduction to\b(?! the\b)|: an? {_ADJECTIVES}(?:introduction|overview)\W*$"
    rf"|^an? {_ADJECTIVES}overview of\b(?! (?:the|our)\b)"
    r"|\b(?:literature|systematic|scoping) (?:review|survey)(?: (?:of|on|and)\b|\W*$)"
    rf"|{_OPENS}recent (?:advances|trends) in\b|past, present,? and future"
    r"|(?:サーベイ|研究動向|技術動向|最近の(?:話題|動向|進展)|概観|概説|総説|入門|チュートリアル|の現状と(?:展望|今後の課題))(?:\W|$)",
    re.I,
)
# Every title that `_SURVEY_TITLE` matches has one of these, which are much quicker to look for.
_TITLE_HINT = re.compile(
    r"survey|review|primer|tutorial|introduction|overview|recent |past, "
    r"|サーベイ|チュートリアル|動向|最近|概|総説|入門|現状"
)
_SURVEY_ABSTRACT = re.compile(
    r"(?:^|[.:] |\bin )(?:this|our) (?:survey|tutorial|review (?:paper|article))\b(?! (?:data|was|questions?)\b)"
    r"|(?:we|paper|article) (?:surveys?|(?:present|provide|offer|give)s? (?:a|the first) (?:\w+ )?survey of)"
    r" (?:the |recent |existing |and )"
    r"|本(?:稿|論文|解説)では[^。．]*(?:概説する|サーベイする|(?:研究|動向|技術)(?:を|について)(?:概観|解説)する)"
)
_ABSTRACT_HINTS = ("survey", "tutorial", "review", "概説", "概観", "サーベイ", "解説")
# A report on one event or project, a questionnaire, or a study that ends in its own proposal introduces no subject.
_EVENT = re.compile(
    r"shared task|special issue|workshop|campaign|\bproject\b|\bsession\b"
    r"|\b(?:19|20)\d\d\b.*\b(?:task|track|challenge)\b"
    r"|^(?:book )?review:|edited by|アンケート",
    re.I,
)
_STUDY = re.compile(
    r"questionnaire|respondents|survey (?:data|responses)|online survey|アンケート|質問紙|を提案(?:する|し)"
)
_PROPOSAL_TYPES = ("grant", "dataset", "software", "patent")

_RETRACTED = re.compile(
    r"^\W*(?:retracted|withdrawn)(?: (?:article|paper|chapter))?\s*[:\]）)】]"
    r"|[\[(](?:retracted|withdrawn)\b[^)\]]*[)\]]\W*$"
    r"|[【\[(（](?:論文)?(?:撤回|取り?下げ)(?:済み?|論文)?[】\])）]",
    re.I,
)
_RETRACTED_TYPE = re.compile(r"retracted|withdrawn|撤回", re.I)
_NOTICE = re.compile(
    r"^\W*(?:errat(?:um|a)|corrigend(?:um|a)|(?:author |publisher )?correction(?= ?:| to\b)"
    r"|retraction(?= ?:| not| of\b|$))\b"
    r"|^正誤表|^訂正[:：「]",
    re.I,
)
_FRONT_MATTER = re.compile(
    r"(?:^|[(\[:] ?)(?:guest )?(?:foreword|preface|editorials?|editors?['’]s?['’]? (?:note|introduction)"
    r"|obituary|in memoriam"
    r"|(?:invited|keynote|plenary)(?: (?:talk|lecture|speech|address|speaker|presentation|paper)s?)?"
    r"|panel(?: discussion| session)?"
    r"|(?:book )?reviews?(?= ?:)|book reviews?|letters? to the editor|front ?matter"
    r"|(?:opening|closing|concluding|welcome) (?:remarks|address)"
    r"|introduction|discussion|announcements?|advertisements?|briefly noted|(?:books|publications) received"
    r"|(?:author|subject) index"
    r"|table of contents|calls? for papers|list of participants)(?: \w{1,2})?\s*(?:$|[:)\]–—]| - )"
    r"|^(?:proceedings of|message from|(?:foreword|preface) to)\b|(?:introduction|foreword|preface) to the special"
    r"|巻頭言|編集後記|招待講演|基調講演|特別講演|書評|追悼|パネル討論|^(?:序文?|まえがき|はじめに|あとがき|目次)$|特集.*にあたって",
    re.I,
)
_FRONT_MATTER_TYPE = re.compile(
    r"editorial|foreword|preface|obituary|book[ -]review|front ?matter|巻頭言|書評", re.I
)


def is_survey(paper: Paper) -> bool:
    if paper.type and _SURVEY_TYPE.search(paper.type):
        return True
    if paper.type in _PROPOSAL_TYPES:
        return False
    abstract = " ".join(paper.abstract.values()).lower()
    # A Japanese paper's English title is often loose, so the title in its own language decides.
    says_so = (_TITLE_HINT.search(paper.own_title.casefold()) and _SURVEY_TITLE.search(paper.own_title)) or (
        any(hint in abstract for hint in _ABSTRACT_HINTS) and _SURVEY_ABSTRACT.search(abstract)
    )
    return bool(says_so) and not _EVENT.search(paper.own_title) and not _STUDY.search(abstract)


def is_retracted(paper: Paper) -> bool:
    return bool(paper.type and _RETRACTED_TYPE.search(paper.type)) or any(
        map(_RETRACTED.search, paper.title.values())
    )


def is_front_matter(paper: Paper) -> bool:
    """A notice of correction, or a foreword, an editorial or a talk of which there is only a title."""
    if _NOTICE.search(paper.own_title) or (paper.type or "").lower() in (
        "erratum",
        "correction",
        "retraction",
    ):
        return True
    if paper.abstract:
        return False
    return bool(_FRONT_MATTER_TYPE.search(paper.type or "") or _FRONT_MATTER.search(paper.own_title))
