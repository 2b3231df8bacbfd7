"""Words that belong to no field: grammar, and the stock phrases of all academic writing."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words("a an the this these those our their its his her my your each such them")
VERB_CUES = _words("we they it which who can could may might must shall should will would cannot not")

ENGLISH_FUNCTION_WORDS = (
    DETERMINERS
    | VERB_CUES
    | _words("""
    about above across after again against al all almost along already also although always am among amongst and
    another any anything are around as at be because been before behind being below beside besides between beyond both
    but by despite did do does doing done down due during e.g either else enough especially et etc even ever every few
    for from further furthermore had has have having he hence here him how however i i.e if in indeed inside instead
    into is itself just least less let like many me more moreover most much namely neither never nevertheless no none
    nor now of off often on once one ones only onto or other others otherwise out over own per perhaps quite rather s
    same several she since so some sometimes still than that themselves then there thereby therefore though through
    throughout thus to together too toward towards under unless unlike until up upon us versus very via vs was well
    were what when where whereas whether while whom whose why with within without yet you
    two three four five six seven eight nine ten
    """)
)

_REPORTING_VERBS = _words("""
    achieve allow apply become call carry conduct consider consist contain create demonstrate describe develop discuss
    employ enable enhance evaluate examine explore find give help improve include indicate introduce investigate
    involve leverage make obtain offer outperform perform present produce propose provide remain require reveal seem
    show suggest take utilise utilize
    """)


def _inflections(verb: str) -> set[str]:
    root = verb.removesuffix("e")
    consonant_y = verb.endswith("y") and verb[-2] not in "aeiou"
    endings = (verb[:-1] + "ies", verb[:-1] + "ied") if consonant_y else (verb + "s", root + "ed")
    return {verb, root + "ing", *endings}


ENGLISH_FILLERS = frozenset().union(*map(_inflections, _REPORTING_VERBS)) | _words("""
    able according additional appropriate available based best better certain challenging compared considerable
    corresponding crucial current different difficult easy effective essential existing extensive fewer following found
    given good great higher important known lower made main major necessary new novel numerous overall particular
    possible preliminary previous promising recent respective shown significant simple substantial suitable used useful
    uses using various
    """)
"""They mean something, but are no part of a term."""

JAPANESE_FUNCTION_WORDS = _words("""
    こと もの ため よう ところ うち それぞれ 其々 其れ其れ 全て 多く 自体 以降 以前
    事 物 為 様 所 方 際 内 他 等 訳 筈 本 各 同 当 当該 該 両 約 諸 御 我々 以上 以下 以外 場合 近年 今回 今後 従来 現在
    為る 有る 居る 成る 出来る 因る 依る つく 於く おく 対する 関する 言う 行う 無い 良い 分かる 用いる 基づく 示す 述べる
    """)

ACADEMIC_WORDS = _words("""
    研究 論文 稿 手法 方法 提案 結果 実験 問題 課題 目的 有効 効果 検討 考察 報告 利用 使用 必要 可能 重要 対象 実現
    構築 開発 検証 確認 比較 向上 改善 適用 応用 成果 調査 作成 導入 考慮 着目 注目 実施 達成 存在 提示 紹介 議論 本稿 種類
    観点 程度 一般 実際 具体 全体 部分 内容 中心 今年 年度 年 解明 知見 既存 先行 従来 申請 確立 実証 探究 創出 推進 互い 期待 試み 枠組み アプローチ 基本
    有用 多く 複数 一部 全て 最近 最後 最初 一方 結論 傾向 影響 現状 要因 原因 理由 役割 違い 点 例 面 上 中 間 後 前 時 数
    大 高 多 新 的 性 化 法 者 型 用 率 度 明らか 様々 新た 十分 困難 容易 適切 有意 予定 計画 当初 発表 学会 期間 最終 目標 概要 解決
    ability account addition advantage aim amount application approach area article attempt author
    basis benefit case challenge comparison conclusion contribution development difference discussion effect
    effectiveness effort evidence example experiment experimental extent fact field finding focus framework
    future gain goal idea impact importance improvement insight interest introduction investigation issue kind lack
    level limitation literature method methodology need number order outcome overview paper part performance
    perspective point potential present problem process progress project proposal propose purpose range report research
    researcher respect result role set setting show solution step strategy study success task technique
    term time type use variety way work year art state conventional high low
    """)
"""A compound of these alone, such as 提案手法 or "experimental result", says nothing of a paper's subject."""

GENERAL_WORDS = _words("""
    解析 分析 抽出 推定 処理 検出 評価 生成 獲得 判定 予測 選択 付与 設計 支援 活用 計算 測定 計測 観察 記述 分類 収集 変換 統合
    情報 データ システム モデル 技術 精度 性能 表現 構造 関係 特徴 機能 環境 分野 領域 タスク 方式 基盤 自動 品質 要素 過程 状況
    規模 特性 指標 タイプ パターン レベル 単位 条件 状態 変化 能力 活動 形式 性質 機構 効率 現象
    accuracy analysis baseline component data detection environment estimation evaluation extraction form information
    input large model output pattern prediction processing property quality relation relationship score size structure system
    technology tool user value
    """)
"""These make terms with other words, as in 情報抽出, but are none by themselves."""
