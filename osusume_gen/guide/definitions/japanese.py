"""The forms in which a Japanese sentence defines a term."""

import re
from collections.abc import Iterator

from osusume_gen.guide.definitions.claim import MEASURES, Claim, has_open_bracket, split_after
from osusume_gen.papers.spelling import HIRAGANA, KATAKANA

_LONGEST = 150
_USUAL = 80
_SHORTEST_ACCOUNT = 9

_SENTENCE_END = re.compile(
    rf"([。．！？.\n](?:(?<=[。．！？])(?![0-9０-９])|(?<=[{HIRAGANA})）]\.)|(?<=\n)\s*\n))"
)
_CUE = re.compile(
    "とは|というのは|と[呼よい言称]|と定義|で[あ，、,]|を(?:[指示表]|さ[すし]|意味|[い言][うい])|と[見み考捉と]|です|だ[。．.]"
)
_CONNECTIVE = re.compile(
    r"(?:(?:また|なお|そして|一方で?|まず|次に|さらに|ただし|すなわち|つまり|ところで|ちなみに|いわゆる|このうち|これに対して?)[，、,]"
    rf"|(?:なお|また|つまり|すなわち)(?![{HIRAGANA}])|ここで(?:[い言]う|の)?[，、,]?) ?"
)

# A definition that only opens an argument is quoted without the argument.
_PREMISE = re.compile("[^，、,]{1,40}?とは.+?(?:である|を指す|をいう|を言う)(?=(?:から|が|ため|ので)[，、,])")

_COMMA = "[，、,] ?"
_STOP = "(?:[。．.]|(?<=である|を指す|をいう|を言う))$"
_UP_TO_NOUN = re.compile(f"(.+)であり{_COMMA}")
_NAME = (
    r"(?P<quote>[「『“\"])?(?P<name>[^，、,。「」『』“”\"()（）をは]{1,40}?)[」』”\"]? ?"
    r"(?:[(（](?P<alias>[^()（）]{1,70})[)）] ?)?[」』]?"
)
_IN_GENERAL = f"(?:(?:一般的?に|通常|本来|そもそも)は?(?:{_COMMA})?)?"
_IS_SEEN_AS = "と(?:[見み]な|考え|捉え|とらえ)(?:せる|[する]ことができる)"
_IS = (
    f"(?:(?:である|です|だ|(?:である)?{_IS_SEEN_AS}){_STOP}"
    f"|であ(?:り|って)(?:{_COMMA}|(?![{HIRAGANA}]))|で{_COMMA})"
)
_MEANS = (
    f"(?:を(?:指|さ|意味|[い言])(?:す|する|う|している|します|います){_STOP}|を(?:指し|さし|意味し|[い言]い){_COMMA}"
    f"|と定義(?:され(?:る|ている)|できる){_STOP})"
)
# The kinds of thing that a field's terms are. Data, sets and values are left out: those are one paper's own.
_KIND = (
    "処理|タスク|課題|問題|作業|操作|過程|プロセス|手法|方法|技法|方式|技術|手段|[一-龥]法|アルゴリズム|モデル|枠組み?"
    "|理論|学問|分野|概念|考え方|仕組み|機構|構造|体系|形式|規則|規格|プロトコル|アーキテクチャ|現象|性質|能力|行為|活動"
    f"|尺度|指標|割合|比率|度合い?|単位|総称|[一-龥]器|装置|[一-龥{KATAKANA}・ー]言語|文法|表現"
    "|疾患|障害|物質|制度|規約|きまり|決まり|ルール|写像|関数|言葉|辞書|ツール|ソフトウェア"
)
_OF_A_KIND = "(?:の(?:[一1１ひと]+つ|一種))?"
_VERB = "(?:[うくぐすつぶむる]|ない|ための|された|られた|[をにで][一-龥]+した|[をにで][一-龥]+[いえっめ]た)"
_DEPICTS = (
    "(?:表[すわ]?[しす]?|表現[しす]|記述[しす]|モデル化[しす]|数値化[しす]|まとめ|集め|割っ)[たる]?もの"
)

_ANNOUNCED = re.compile(
    rf"(?:^{_IN_GENERAL}|(?<=(?:であり|を指し|を[い言]い)[，、,]) ?){_NAME}(?:とは|というのは)(?:{_COMMA})?"
    rf"(?P<account>.+?)(?:(?<![{HIRAGANA}]){_IS}|(?<=こと|もの){_IS}|(?<=[一と]つ|[一-龥][さみいりせきしえ]){_IS}|{_MEANS})"
)
_DESCRIBED = re.compile(
    rf"^{_IN_GENERAL}{_NAME}(?<!と)は(?:{_COMMA})?(?P<account>(?:(?!であり|であるが).)+?)"
    rf"(?:(?:{_VERB}(?:{_COMMA})?[一-龥{KATAKANA}・ー0-9]{{0,8}}?(?:{_KIND}){_OF_A_KIND}|の(?:割合|比率|総称|こと|組み合わせ|一種)|{_DEPICTS}"
    rf"|を目的とした[一-龥{KATAKANA}・ー]+){_IS}|{_MEANS}|(?:割合|比率|度合い?|程度)を[示表]す{_STOP})"
)
_IS_CALLED = re.compile(
    f"と(?:(?:[呼よ](?:ぶ|ばれる|ばれている)|[い言]う){_STOP}|(?:[呼よ](?:び|ばれ)|[い言]い){_COMMA})"
)
_CALLED = re.compile(
    rf"(?:^|(?<=と(?:[呼よ]び|[い言]い)[，、,]))(?P<account>(?:(?!と[呼よ]び|と[い言]い).)+?)"
    rf"(?:を|は(?=[^をは]+と(?:[呼よ]ば|[い言]わ)れ))(?:{_COMMA})?{_IN_GENERAL}{_NAME}" + _IS_CALLED.pattern
)

_POINTS_OUTSIDE = re.compile(
    "この|これ|ここ|こう[いし]|上[記述]|前[述記節章者]|後[述者]|下記|以[下降]|先(?:に|ほど)|次[の式節章]|同様|当該|今回|今後"
    "|本(?:研究|論文|稿|節|章|手法|システム|実験|課題|発表|報告|調査|方式|モデル|タスク)|我々|われわれ|[筆著]者ら?[はがの]|提案(?:手法|する|し)"
    "|(?<![一-龥])[図表式節章例](?:[0-9０-９(（]|[にのでは中])|例文|^[^をとがや]{0,12}(?:その|それ|そこ)|^(?:しかし|したがって|従って|よって)"
)
# What is left where a formula, a citation or a heading was lost or flattened.
_DAMAGED = re.compile(
    rf"""
    [_=\\{{}}^|$*<>~＝`]
    | [(（「\[] [，、,\ ]* [)）」\]]                      # empty brackets
    | [{HIRAGANA}一-龥] \s [{HIRAGANA}一-龥]                       # a gap
    | (?:^|[，、,(（]) (?:[をにがはへ] | [のでと](?![ちきもりら])) (?![{HIRAGANA}])  # a particle with no noun
    | (?:^|[，、,]) (?:に(?:よ[っりるれ]|おい|おけ|示) | で[はも] | らは | の(?:よう|とき))
    | [，、,] \ ? [，、,を]
    | (?<![もこ])[はをのがと]を | [はをが][がに](?![{HIRAGANA}])  # two particles in a row
    | (?<![A-Za-z0-9Ａ-Ｚａ-ｚ.-]) [A-Za-zＡ-Ｚａ-ｚα-ω] (?![A-Za-zＡ-Ｚａ-ｚァ-ヶ.-])  # a variable
    """,
    re.VERBOSE,
)
_DENIES = re.compile(
    "^(?:異な|違[いうっ]|別[のにで物，、]|独立|無関係|関係(?:な|の|が)|対照的|逆|反対|限ら|[い言]え|何|なに|ど[のうん])|ではな[いく]$|何らかの[^，、,]{1,4}$"
)
# Praise, blame and history say how a thing stands, not what it is.
_APPRAISES = re.compile(
    "(?:重要|必要|主要|有用|有効|有望|有力|便利|困難|代表的|一般的|基本的|基礎的|中心的|古典的|大き|様々|さまざま)[なで]"
    "|[重必]要と|不可欠|必須|欠かせ|難し|基盤|基礎(?:技術|と|で)|要素技術|注目|期待|盛ん|近年|最近|従来|古くから|広く|よく[用使知]|多くの"
    "|のに対し|と異なり|[いるた]が[，、,]|必ず|しばしば"
    "|優れ|適し|役立|役に立|成功|望まし|非常に|極めて|[用使][いわ]ら?れ(?:る|て)|[利使応]用され|研究され|取り組ま|解決すべき"
)
_RANKS = re.compile("(?:重要|主要|有名|代表的|必要|不可欠)な[^，、,]{1,12}.$")
_RELATES = re.compile("[をがやにとで]|から")
_IS_LOCAL = re.compile("[0-9０-９]{2}|[0-9０-９]種類|[用使][いっ]た$|(?:作成|構築|設定|用意|開発)した")
_CLAUSE_BEFORE = re.compile(
    f"(?:が|ため|ので|から|場合|とき|では|には|であり|ており|として|において|[^と]は){_COMMA}|ときの|場合の"
)


def claims(text: str) -> Iterator[Claim]:
    for part in filter(_CUE.search, split_after(_SENTENCE_END, text)):
        sentence = part.strip()
        if opening := _CONNECTIVE.match(sentence):
            sentence = sentence[opening.end() :]
        # Every quotation starts where the sentence does, so the slow forms need not be tried.
        if _POINTS_OUTSIDE.match(sentence):
            continue
        if premise := _PREMISE.match(sentence):
            sentence = premise[0]
        for found, strength in _forms(sentence[: _LONGEST + 1]):
            quoted = _quotable(sentence, found[0])
            if quoted and _explains(found["account"], found["name"]):
                is_hedged = bool(found["quote"] or (opening and opening[0].startswith("ここで")))
                padding = (len(quoted) - len(found[0])) / 60 + max(0, len(quoted) - _USUAL) / 80
                name, alias = found["name"].strip(), found["alias"] or ""
                yield Claim(name, alias, found["account"], quoted, strength, padding, is_hedged)


def _forms(sentence: str) -> Iterator[tuple[re.Match[str], float]]:
    for found in _ANNOUNCED.finditer(sentence):
        if not _DENIES.search(found["account"]) and not _RANKS.search(found[0]):
            yield found, 3
    described = _DESCRIBED.match(sentence)
    if described and not _APPRAISES.search(described[0]) and not _IS_LOCAL.search(described["account"]):
        # Papers explain their measures among the experiments, where other such sentences are mostly their own.
        yield described, 2.3 if MEASURES.search(described[0]) else 1.9
    for found in _CALLED.finditer(sentence) if _IS_CALLED.search(sentence) else ():
        is_conditional = _CLAUSE_BEFORE.search(sentence, 0, found.end("account"))
        if not is_conditional and not _IS_LOCAL.search(found["account"]):
            yield found, 2


def _explains(account: str, name: str) -> bool:
    """It must say more than the thing's kind or its English name, and must not go in a circle."""
    # A name of one character is part of too many other words to tell.
    is_circular = len(name) > 1 and name in account
    length = sum(not character.isascii() for character in account)
    return length >= _SHORTEST_ACCOUNT and bool(_RELATES.search(account)) and not is_circular


def _quotable(sentence: str, clause: str) -> str:
    """The sentence; or its defining clause, up to the noun, if only the rest cannot be quoted; or nothing."""
    if len(sentence) <= _LONGEST and re.search(_STOP, sentence) and _stands_alone(sentence):
        return sentence
    opening = _UP_TO_NOUN.fullmatch(clause) if sentence.startswith(clause) else None
    return opening[1] if opening and _stands_alone(opening[1]) else ""


def _stands_alone(text: str) -> bool:
    # 「（以下，WSD）」 points at nothing.
    plain = re.sub("以[下降後][，、,]?[^()（）]{1,15}(?=[)）])", "", text)
    return not (_POINTS_OUTSIDE.search(plain) or _DAMAGED.search(text) or has_open_bracket(text))
