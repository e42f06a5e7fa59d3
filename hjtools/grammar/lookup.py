"""The text that the dictionary is asked about. The output keeps the source's spelling."""

import re
import unicodedata

from hjtools.grammar.kana import KANJI, PLAIN, VOICED, devoice, hiragana, voice

SPACING = r"\s\x00-\x1f\x7f-\x9f\u200b\ufeff"
"""Characters that separate words and are never part of one, as a character class."""

_MARKS = (
    r"\u0300-\u036f\u20d0-\u20ff\u3099-\u309c\uff9e\uff9f\ufe00-\ufe0f"
    r"\U0001f3fb-\U0001f3ff\U000e0020-\U000e01ef"
)
_HAS_MARKS = re.compile(rf"[{_MARKS}\u200d\uff61-\uff9d\U0001f1e6-\U0001f1ff]")
_CLUSTER = re.compile(
    rf"[{SPACING}]|[\U0001f1e6-\U0001f1ff]{{2}}|.(?:[{_MARKS}]|\u200d[^{SPACING}]?)*", re.DOTALL
)
_SPACING = re.compile(f"[{SPACING}]")
# Text copied from a PDF often has radicals, which look the same, in the place of kanji.
_RADICAL = re.compile("[\u2e80-\u2fd5]")
_KANJI_OF_RADICAL = dict(
    zip("⺠⺟⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲⻱⼾", "民母虎西長青食骨鬼麦黄斉歯竜亀亀戸", strict=True)
)
_COMBINING = str.maketrans("゛゜ﾞﾟ", "\u3099\u309a\u3099\u309a")

_OLD_AND_NEW = (
    "亞亜惡悪壓圧圍囲爲為醫医壹壱稻稲飮飲隱隠營営榮栄衞衛驛駅圓円緣縁鹽塩奧奥應応橫横歐欧毆殴黃黄溫温"
    "穩穏假仮價価畫画會会壞壊懷懐繪絵擴拡殼殻覺覚學学嶽岳樂楽渴渇勸勧卷巻寬寛歡歓罐缶觀観關関陷陥巖巌"
    "顏顔歸帰氣気龜亀僞偽戲戯犧犠舊旧據拠擧挙虛虚峽峡挾挟狹狭鄕郷曉暁區区驅駆勳勲薰薫徑径惠恵揭掲溪渓"
    "經経繼継莖茎螢蛍輕軽鷄鶏藝芸擊撃缺欠儉倹劍剣圈圏檢検權権獻献縣県險険顯顕驗験嚴厳效効廣広恆恒鑛鉱"
    "號号國国黑黒濟済碎砕齋斎劑剤櫻桜雜雑參参慘惨棧桟蠶蚕贊賛殘残絲糸齒歯兒児辭辞濕湿實実舍舎寫写釋釈"
    "壽寿收収從従澁渋獸獣縱縦肅粛處処緖緒敍叙奬奨將将燒焼稱称證証乘乗剩剰壤壌孃嬢條条淨浄狀状疊畳讓譲"
    "釀醸觸触囑嘱寢寝愼慎眞真盡尽圖図粹粋醉酔隨随髓髄數数樞枢瀨瀬聲声靜静齊斉攝摂竊窃專専戰戦淺浅潛潜"
    "纖繊踐践錢銭禪禅雙双壯壮搜捜插挿巢巣爭争瘦痩總総莊荘裝装騷騒增増藏蔵臟臓卽即屬属續続墮堕體体對対"
    "帶帯滯滞臺台瀧滝擇択澤沢單単擔担膽胆團団彈弾斷断癡痴遲遅晝昼蟲虫鑄鋳廳庁徵徴聽聴敕勅鎭鎮遞逓鐵鉄"
    "轉転點点傳伝黨党盜盗燈灯當当鬪闘德徳獨独讀読屆届繩縄貳弐惱悩腦脳霸覇廢廃拜拝賣売麥麦發発髮髪拔抜"
    "晚晩蠻蛮祕秘濱浜甁瓶拂払佛仏竝並變変邊辺辨弁瓣弁辯弁舖舗步歩穗穂寶宝豐豊沒没飜翻每毎萬万滿満默黙"
    "彌弥譯訳藥薬與与豫予餘余譽誉搖揺樣様謠謡來来賴頼亂乱覽覧龍竜兩両獵猟綠緑壘塁淚涙勵励禮礼隸隷靈霊"
    "齡齢曆暦歷歴戀恋鍊錬爐炉勞労樓楼郞郎錄録灣湾內内姬姫靑青淸清敎教歲歳產産彥彦戶戸說説絕絶吳呉悅悦"
    "尙尚旣既涉渉曾曽鶯鴬籠篭檜桧嶋島峯峰盃杯哥歌烟煙囘回慾欲决決皷鼓塲場况況寳宝冰氷"
    "遙遥扨扠駈駆脫脱躰体軆体徃往冨富舩船㕝事迯逃餠餅雞鶏册冊耻恥凉涼窻窓窗窓牕窓纒纏刄刃鄰隣㝡最慚慙"
    "聰聡皈帰埓埒甞嘗祿禄脣唇讚讃劒剣劔剣釼剣靣面噐器煑煮廚厨㒵貌皃貌灵霊簑蓑舘館晉晋凢凡脉脈迠迄廁厠"
    "輙輒菴庵夛多姙妊葢蓋羮羹膓腸籔藪薮藪咒呪减減㔟勢萠萌壻婿竒奇餝飾鴈雁珎珍艷艶畧略觧解燄焔卻却隂陰"
    "膸髄寃冤帋紙踈疎姊姉鐡鉄謌歌廐厩蕋蕊涌湧𢌞廻迴廻稅税銳鋭閱閲俱倶吞呑剝剥塡填頰頬醬醤蠟蝋蟬蝉鷗鴎"
    "摑掴囊嚢噓嘘顚顛軀躯繡繍禱祷簞箪萊莱搔掻潑溌焰焔瀆涜麴麹嚙噛屛屏俠侠嵜崎﨑崎髙高兔兎尓爾濶闊"
    "丗世𫝹念鳫雁賎賤濵浜"
)
_NEW_FORMS = dict(zip(_OLD_AND_NEW[::2], _OLD_AND_NEW[1::2], strict=True))
# The long repeat mark has one spelling in the dictionary for each length that it is typed in.
_OLD_SPELLINGS = _NEW_FORMS | {"／": "〳", "＼": "〵", "〴": "〳", "〲": "〱", "〻": "々"}
_OLD_SPELLINGS |= dict.fromkeys("乁乀", "〽")  # as transcribers type it
_OLD_SPELLING = re.compile(f"[{''.join(_NEW_FORMS)}〴〲〻乁乀]|／(?=″?＼)|(?<=[／″])＼")
_REPEAT = re.compile(r"([ぁ-ゖ])([ \t]?)([ゝゞヽヾ]+)")
# Edo scribes used these katakana as variants of hiragana: あハれ, 事ニて.
_VARIANT_KANA = re.compile("(?<![ァ-ヺー])[ハバミニ]{1,2}(?![ァ-ヺー])")
_ASCII = re.compile(r"[!-/:-@\[-`{-~]+")
_FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}
_VOICED, _PLAIN = re.compile(f"[{VOICED}]"), re.compile(f"[{PLAIN}]")
_NOT_IN_OKURIGANA = re.compile("[ぁ-ゖ]")
_OKURIGANA = re.compile(
    f"[{KANJI}](?:[ヲヰヱ]|[ノニハトテモガシスルリクキフヒヘバズ](?![ァ-ー])|[ァ-ヶ]*(?:ナリ|タリ|ベシ|ヘシ|セリ|トス|[メマラカサタハセ]ント|レバ|ザル|ラズ|シテ|ニテ|スル))"
)


def _base(cluster: str) -> str:
    if len(cluster) > 1:
        cluster = cluster.translate(_COMBINING)
    is_half_width = "\uff61" <= cluster[0] <= "\uff9f"
    return unicodedata.normalize("NFKC" if is_half_width else "NFC", cluster)[0]


def _kanji(radical: re.Match[str]) -> str:
    return _KANJI_OF_RADICAL.get(radical[0]) or unicodedata.normalize("NFKC", radical[0])


def _plain(text: str) -> str:
    return _RADICAL.sub(_kanji, _SPACING.sub(" ", text))


def characters(text: str) -> tuple[str, str | list[str]]:
    """The text with one character for each that a reader sees, and the source of each.

    A mark (a variation selector, a voicing mark, a skin tone) is folded into its base character,
    so that no word can end between the two. All spacing becomes ASCII spaces.
    """
    if _HAS_MARKS.search(text) or not unicodedata.is_normalized("NFC", text):
        clusters = _CLUSTER.findall(text)
        return _plain("".join(map(_base, clusters))), clusters
    return _plain(text), text


def _spell_out(match: re.Match[str]) -> str:
    kana, space, marks = match.groups()
    return kana + space + "".join(voice(kana) if m in "ゞヾ" else devoice(kana) for m in marks)


def standard_spelling(text: str) -> str:
    """Old character forms and repeat marks as our dictionaries have them, at the same length."""
    text = _OLD_SPELLING.sub(lambda match: _OLD_SPELLINGS[match[0]], text)
    text = _VARIANT_KANA.sub(lambda match: hiragana(match[0]), text)
    return _REPEAT.sub(_spell_out, text)


def full_width(text: str) -> str:
    """ASCII punctuation as the modern UniDic spells it. Letters and digits do better unchanged."""
    return _ASCII.sub(lambda match: match[0].translate(_FULL_WIDTH), text)


def lacks_voicing(text: str) -> bool:
    """Whether the text is like a manuscript, which leaves out voicing marks.

    Edited text voices about one in four of the kana that can be voiced.
    """
    voiced = len(_VOICED.findall(text))
    return voiced * 25 < len(text) and len(_PLAIN.findall(text)) > max(voiced * 25, 2)


def with_hiragana(text: str) -> str:
    return hiragana(text) if has_katakana_okurigana(text) else text


def has_katakana_okurigana(text: str) -> bool:
    """Whether katakana do the work of hiragana, as in 國ヲ治メントス."""
    return not _NOT_IN_OKURIGANA.search(text) and bool(_OKURIGANA.search(text))
