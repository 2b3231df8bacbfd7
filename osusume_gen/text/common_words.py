"""Words that belong to no field: grammar, and the stock phrases of all academic writing."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words("a an the this these those our their its his her my your each such them")
VERB_CUES = _words("we they it which who can could may might must shall should will would cannot not")

ENGLISH_FUNCTION_WORDS = (
    DETERMINERS
    | VERB_CUES
    | _words("""
    about above across after again against al all almost along already also although always am among
    amongst and another any anything are around as at be because been before behind being below beside
    besides between beyond both but by despite did do does doing done down due during e.g eight either else
    enough especially et etc even ever every few five for four from further furthermore had has have having
    he hence here him how however i i.e if in indeed inside instead into is itself just least less let like
    many me more moreover most much namely neither never nevertheless nine no none nor now of off often on
    once one ones only onto or other others otherwise out over own per perhaps quite rather s same seven
    several she since six so some sometimes still ten than that themselves then there thereby therefore
    though three through throughout thus to together too toward towards two under unless unlike until up
    upon us versus very via vs was well were what when where whereas whether while whom whose why with
    within without yet you
    """)
)

_REPORTING_VERBS = _words("""
    achieve allow apply become call carry conduct consider consist contain create demonstrate describe
    develop discuss employ enable enhance evaluate examine explore find give help improve include indicate
    introduce investigate involve leverage make obtain offer outperform perform present produce propose
    provide remain require reveal seem show suggest take utilise utilize
    """)


def _inflections(verb: str) -> set[str]:
    root = verb.removesuffix("e")
    consonant_y = verb.endswith("y") and verb[-2] not in "aeiou"
    endings = (verb[:-1] + "ies", verb[:-1] + "ied") if consonant_y else (verb + "s", root + "ed")
    return {verb, root + "ing", *endings}


ENGLISH_FILLERS = frozenset().union(*map(_inflections, _REPORTING_VERBS)) | _words("""
    able according additional appropriate available based best better certain challenging compared
    considerable corresponding crucial current different difficult easy effective essential existing
    extensive fewer following found given good great higher important known lower made main major necessary
    new novel numerous overall particular possible preliminary previous promising recent respective shown
    significant simple substantial suitable used useful uses using various
    """)
"""They mean something, but are no part of a term."""

JAPANESE_FUNCTION_WORDS = _words("""
    うち おく こと それぞれ ため つく ところ もの よう 両 事 今回 今後 他 以上 以下 以前 以外 以降 依る
    全て 其々 其れ其れ 内 出来る 分かる 各 同 因る 基づく 場合 多く 対する 居る 当 当該 従来 御 成る 我々
    所 方 於く 有る 本 様 為 為る 無い 物 現在 用いる 示す 筈 等 約 自体 良い 行う 言う 訳 該 諸 近年
    述べる 関する 際
    """)

ACADEMIC_WORDS = _words("""
    アプローチ 一方 一般 一部 上 中 中心 予定 互い 今年 作成 使用 例 傾向 先行 全て 全体 具体 内容 利用 前
    創出 効果 化 十分 原因 可能 向上 問題 困難 型 基本 報告 多 多く 大 存在 学会 実施 実現 実証 実際 実験
    容易 対象 導入 年 年度 度 当初 影響 役割 後 従来 必要 応用 性 成果 手法 探究 推進 提案 提示 改善 数 新
    新た 方法 既存 明らか 時 最初 最後 最終 最近 有効 有意 有用 期待 期間 本稿 枠組み 検討 検証 概要 構築
    様々 比較 法 注目 点 率 現状 理由 用 申請 発表 的 目標 目的 着目 知見 研究 確立 確認 程度 種類 稿 紹介
    結果 結論 考察 考慮 者 複数 要因 観点 解明 解決 計画 試み 課題 調査 論文 議論 達成 違い 適切 適用 部分
    重要 開発 間 面 高
    セット 会議 協力 参加 国内 基調 招待 投稿 採択 採録 特別 被験 被験者 講演 講演者 参加者 雑誌
    ワークショップ シンポジウム
    ability account addition advantage aim amount application approach area art article attempt author
    basis benefit case challenge comparison competitive conclusion contribution conventional development difference
    discussion effect effectiveness effort evidence example experiment experimental extent fact field
    finding focus framework future gain goal high idea impact importance improvement insight interest
    introduction investigation issue kind lack level limitation literature low method methodology need
    number order outcome overview paper part performance perspective point potential present problem
    process progress project proposal propose purpose range report research researcher respect result role
    set setting show solution state step strategy study success task technique term time type use variety
    way work year
    former latter submission survey tutorial
    baseline conference invited keynote participant proceeding respondent strong workshop
    """)
"""A compound of these alone, such as 提案手法 or "experimental result", says nothing of a paper's subject."""

GENERAL_WORDS = _words("""
    システム タイプ タスク データ データセット パターン モデル レベル 予測 付与 処理 分析 分野 分類 判定 効率 単位 収集
    品質 基盤 変化 変換 形式 性能 性質 情報 技術 抽出 指標 推定 支援 方式 条件 検出 構造 機構 機能 活動
    活用 測定 特徴 特性 状態 状況 獲得 現象 環境 生成 精度 統合 能力 自動 表現 要素 規模 観察 解析 計測
    計算 記述 設計 評価 過程 選択 関係 領域
    accuracy analysis benchmark component data dataset detection environment estimation evaluation extraction form
    information input large model output pattern prediction processing property quality relation
    relationship score size structure system technology tool user value
    """)
"""These make terms with other words, as in 情報抽出, but are none by themselves."""
