"""Sentences about known hands in ten languages, written apart from the grammar's table of words.

`python -m tests.typed_hands` prints how many are answered, asked about, refused and misread.
"""

import unicodedata
from collections import Counter
from dataclasses import replace
from random import Random
from typing import NamedTuple

from blackjack.cards import Total, total
from blackjack.text.hand_grammar import AmbiguousHand, UnreadableHand, parse_question
from bot.language.catalogue import language_of
from bot.language.typed import vocabulary_of

RANKS = "A23456789TJQK"


class Speech(NamedTuple):
    letters: str  # for A, J, Q and K
    faces: str  # their names
    numbers: str  # from 2 to 20
    one: str  # a card with its article
    joined: str  # two cards, with | between the ways to say it
    soft: str
    pair: str
    count: str
    sentences: str  # {h} is the hand and {u} the upcard


SPEECH = {
    "en-US": Speech(
        "AJQK",
        "ace jack queen king",
        "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
        "eighteen nineteen twenty",
        "a {}",
        "{} and {}|{} & {}|{} plus {}|{} with {}",
        "soft {}|a soft {}|{} soft",
        "pair of {}s|a pair of {}'s|two {}s|pocket {}s",
        "true count {}|at a true count of {}|the count is {}",
        """{h} vs {u}|{h} against {u}|{h} v. {u}|I have {h} and the dealer has {u}|I've got {h}, dealer shows {u}
        dealer has {u} and I have {h}|The dealer is showing {u}. I have {h}. What now?|should I hit {h} against {u}?
        what do I do with {h} versus {u}|against {u}, should I stand on {h}?|me: {h}, dealer: {u}|{u} up, I hold {h}
        {u} for the dealer, {h} for me|my hand is {h} and the dealer's upcard is {u}|dealer {u} vs my {h}
        I was dealt {h} while the dealer turned over {u}|is it right to double {h} when the dealer has {u} showing
        I'm showing {h} vs {u}|{u} vs my {h}|holding {h} facing {u}, hit or stand?|they have {u}, I have {h}""",
    ),
    "de": Speech(
        "ABDK",
        "Ass Bube Dame König",
        "zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn "
        "achtzehn neunzehn zwanzig",
        "eine {}",
        "{} und {}|{} plus {}",
        "Soft {}|weiche {}",
        "ein Paar {}|Paar {}|zwei mal {}",
        "True Count {}|bei einem True Count von {}",
        """{h} gegen {u}|Ich habe {h} und der Dealer hat {u}|Der Geber zeigt {u}, ich hab {h}|Bank {u}, ich {h}
        Was mache ich mit {h} gegen {u}?|Soll ich bei {h} gegen {u} ziehen?|{u} beim Dealer, {h} bei mir
        {u} hat die Bank, {h} habe ich|Gegen {u} habe ich {h}|Auf der Hand {h}, der Croupier deckt {u} auf""",
    ),
    "es-ES": Speech(
        "AJQK",
        "as jota reina rey",
        "dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis diecisiete "
        "dieciocho diecinueve veinte",
        "un {}",
        "{} y {}|{} más {}",
        "{} blando|{} suave",
        "pareja de {}|un par de {}|dos {}",
        "conteo real {}|con la cuenta en {}",
        """{h} contra {u}|Tengo {h} y el crupier tiene {u}|El crupier muestra {u} y yo tengo {h}|{h} frente a {u}
        ¿Qué hago con {h} contra {u}?|¿Pido o me planto con {h} si la banca tiene {u}?|Contra {u} llevo {h}
        {u} para el crupier y {h} para mí|Me salió {h} y al dealer {u}|mi mano es {h}, la carta del crupier es {u}""",
    ),
    "pt-BR": Speech(
        "AJQK",
        "ás valete dama rei",
        "dois três quatro cinco seis sete oito nove dez onze doze treze quatorze quinze dezesseis dezessete dezoito "
        "dezenove vinte",
        "um {}",
        "{} e {}|{} mais {}",
        "{} macio|soft {}",
        "par de {}|um par de {}|dois {}",
        "contagem real {}|com contagem de {}",
        """{h} contra {u}|Tenho {h} e o dealer tem {u}|A banca mostra {u} e eu tenho {h}|{h} x {u}
        O que faço com {h} contra {u}?|Tô com {h} e a mesa tá com {u}|Devo pedir com {h} se o crupiê tem {u}?
        {u} pro dealer, {h} pra mim|A minha mão é {h} e a carta do dealer é {u}|Contra {u}, estou com {h}""",
    ),
    "fr": Speech(
        "AVDR",
        "as valet dame roi",
        "deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize dix-sept dix-huit "
        "dix-neuf vingt",
        "un {}",
        "{} et {}|{} plus {}",
        "{} souple|soft {}",
        "paire de {}|une paire de {}|deux {}",
        "compte réel {}|avec un compte réel de {}",
        """{h} contre {u}|J’ai {h} et le croupier a {u}|La banque a {u} et j'ai {h}|{h} face à {u}
        Que faire avec {h} contre {u} ?|Dois-je tirer avec {h} si le croupier montre {u} ?|Contre {u}, j'ai {h}
        {u} pour la banque, {h} pour moi|On a {h} contre {u}|Ma main est {h}, la carte du croupier est {u}""",
    ),
    "ru": Speech(
        "ТВДК",
        "туз валет дама король",
        "два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать четырнадцать "
        "пятнадцать шестнадцать семнадцать восемнадцать девятнадцать двадцать",
        "{}",
        "{} и {}|{} плюс {}",
        "мягкие {}|софт {}",
        "пара {}|две {}",
        "истинный счёт {}|при счёте {}",
        """{h} против {u}|У меня {h}, а у дилера {u}|у меня {h} а у крупье {u}|У дилера {u}, а у меня {h}
        Что делать, если у меня {h} против {u}?|{u} у дилера, {h} у меня|{h} у меня, {u} у дилера
        Как играть {h} против {u}|На руках {h}, дилер показывает {u}|Так, мне пришло {h}, дилеру {u}""",
    ),
    "pl": Speech(
        "AWDK",
        "as walet dama król",
        "dwa trzy cztery pięć sześć siedem osiem dziewięć dziesięć jedenaście dwanaście trzynaście czternaście "
        "piętnaście szesnaście siedemnaście osiemnaście dziewiętnaście dwadzieścia",
        "{}",
        "{} i {}|{} oraz {}",
        "miękkie {}|soft {}",
        "para {}|dwie {}",
        "licznik rzeczywisty {}|przy liczniku {}",
        """{h} przeciw {u}|Mam {h}, a krupier ma {u}|mam {h} a krupier {u}|Krupier ma {u}, a ja mam {h}
        Co zrobić z {h} przeciwko {u}?|Jak zagrać {h} na {u}|{u} u krupiera, {h} u mnie|Tak, mam {h} kontra {u}
        Czy dobierać przy {h}, gdy krupier pokazuje {u}?|Dostałem {h}, krupier odkrył {u}""",
    ),
    "tr": Speech(
        "AJQK",
        "as vale kız papaz",
        "iki üç dört beş altı yedi sekiz dokuz on on_bir on_iki on_üç on_dört on_beş on_altı on_yedi on_sekiz "
        "on_dokuz yirmi",
        "bir {}",
        "{} ve {}|{} ile {}",
        "yumuşak {}|soft {}",
        "çift {}|iki tane {}|{} çifti",
        "gerçek sayım {}",
        """{h} vs {u}|Bende {h} var, krupiyede {u} var|Krupiyede {u}, bende {h}|{u}'a karşı {h}|{h} karşı {u}
        Elimde {h} var, kasa {u} gösteriyor, ne yapmalıyım?|{u} karşısında {h}|Elim {h}, krupiyenin açık kartı {u}
        Krupiye {u} açtı, bana {h} geldi|{h} ile {u}'e karşı ne yapılır""",
    ),
    "ja": Speech(
        "AJQK",
        "エース ジャック クイーン キング",
        "二 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六 十七 十八 十九 二十",
        "{}",
        "{}と{}|{}・{}|{}、{}",
        "ソフト{}|ソフトの{}",
        "{}のペア|{}が2枚|2枚の{}",
        "トゥルーカウント{}|カウントは{}",
        """{h}対{u}|自分は{h}、ディーラーは{u}|ディーラーが{u}で自分が{h}|ディーラーの{u}に対して{h}|{h}でディーラーが{u}
        手札が{h}でディーラーのアップカードが{u}のときはどうする？|{u}に対して{h}はヒットすべき？|私は{h}です。親は{u}です。
        {u}がディーラーで{h}が自分|{h}を持っていて、相手は{u}なんだけど""",
    ),
    "ko": Speech(
        "AJQK",
        "에이스 잭 퀸 킹",
        "이 삼 사 오 육 칠 팔 구 십 십일 십이 십삼 십사 십오 십육 십칠 십팔 십구 이십",
        "{}",
        "{}하고 {}|{}랑 {}|{} 그리고 {}",
        "소프트 {}",
        "{} 페어|{} 두 장",
        "트루 카운트 {}|카운트가 {}",
        """{h} 대 {u}|나는 {h}, 딜러는 {u}|딜러가 {u}이고 저는 {h}|딜러 {u} 상대로 {h}|내 패는 {h}인데 딜러 카드는 {u}
        {h}인데 딜러가 {u}일 때 어떻게 해요?|제가 {h}이고 딜러가 {u}이면 히트?|딜러 오픈 카드 {u}, 내 핸드 {h}
        {u}에 대해 {h}|{h} 들고 있는데 딜러는 {u}""",
    ),
}
_WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
_RULES = {"H17": {"hit_soft_17": True}, "2D NDAS": {"decks": 2, "double_after_split": False}, "4D": {"decks": 4}}


def read(text, upcard="", **options):
    hand, upcard, _, _ = parse_question(text, upcard, **options)
    return f"{hand if isinstance(hand, Total) else ' '.join(card[0] for card in hand)} vs {upcard[0]}"


def _pick(random, choices):
    return random.choice([each.strip() for each in choices.replace("\n", "|").split("|")])


def _name(speech, rank, style):
    """A card or a total, as a symbol or a word, and with or without an article."""
    if rank in ("A", "J", "Q", "K"):
        name = (speech.faces.split() if "word" in style else speech.letters)["AJQK".index(rank)]
    else:
        number = int(rank.replace("T", "10"))
        name = speech.numbers.split()[number - 2].replace("_", " ") if "word" in style else str(number)
    if "article" not in style:
        return name
    vowel = speech.one == "a {}" and name.startswith(("A", "a", "e", "8", "11", "18"))
    return f"an {name}" if vowel else speech.one.format(name)


def _hand(random, speech, style):
    shape = random.choice(("cards", "cards", "three", "total", "total", "soft", "pair"))
    if shape in ("total", "soft"):
        meant = Total(random.randint(13 if shape == "soft" else 8, 20), shape == "soft")
        name = _name(speech, str(meant.points), style.replace("article", "") if meant.soft else style)
        return meant, _pick(random, speech.soft).format(name) if meant.soft else name
    ranks = random.choices(RANKS, k=3 if shape == "three" else 2)
    if shape == "pair":
        return ranks[:1] * 2, _pick(random, speech.pair).format(_name(speech, ranks[0], ""))
    if total(rank + "s" for rank in ranks).points > 21:
        return _hand(random, speech, style)
    if "word" in style or random.random() < 0.5:
        *first, last = [_name(speech, rank, style) for rank in ranks]
        return ranks, _pick(random, speech.joined).format(", ".join(first), last)
    suits = random.choice(("", "", "♠♥♦♣", "shdc"))
    names = [_name(speech, rank, "") + (suits and random.choice(suits)) for rank in ranks]
    article = "a " if style == "article" and speech.one == "a {}" and ranks[0] in "79T" else ""
    return ranks, article + random.choice(("-",) if article else (" ", ", ", "-", "/", "+")).join(names)


def sentence(random, code):
    """The text, and the hand, upcard, true count and rules that it was made from."""
    speech, style = SPEECH[code], random.choice(("", "", "word", "article", "word article"))
    (meant, hand), upcard = _hand(random, speech, style), random.choice(RANKS)
    dealers = _name(speech, upcard, style if random.random() < 0.7 else random.choice(("", "word", "article")))
    text, count, rules = _pick(random, speech.sentences).format(h=hand, u=dealers), None, {}
    if random.random() < 0.25:
        count = random.randint(-5, 6)
        said = _pick(random, f"TC {{}}|{speech.count}").format(format(count, random.choice(("+", ""))))
        text = random.choice((f"{text} {said}", f"{text}, {said}", f"{said}, {text}"))
    if random.random() < 0.2:
        shorthand, rules = random.choice(list(_RULES.items()))
        text = random.choice((f"{text} {shorthand}", f"{text} ({shorthand})", f"{shorthand}: {text}"))
    change = random.choice(
        (
            *[str] * 4,
            *(str.lower, str.upper, lambda text: text[0].upper() + text[1:], lambda text: text.translate(_WIDE)),
            lambda text: unicodedata.normalize("NFD", text),
        )
    )
    return change(text), meant, upcard, count, rules


def outcomes(code, how_many, seed, typed_by=None):
    """Each sentence with what came of it: answered, asked, refused or misread."""
    random, vocabulary = Random(seed), vocabulary_of(language_of(typed_by or code))
    for _ in range(how_many):
        text, meant, upcard, count, rules = sentence(random, code)
        try:
            got = parse_question(text, vocabulary=vocabulary)
        except UnreadableHand as error:
            yield "asked" if isinstance(error, AmbiguousHand) else "refused", f"{text} -> {error}"
            continue
        held = got.hand if isinstance(got.hand, Total) else [card[0] for card in got.hand]
        right = (held, got.upcard[0], got.true_count) == (meant, upcard, count)
        right &= got.rules == replace(parse_question("16 vs 10").rules, **rules)
        yield "answered" if right else "misread", f"{text} -> {held} vs {got.upcard}, {got.true_count}"


if __name__ == "__main__":
    for language in SPEECH:
        print(language, dict(Counter(outcome for outcome, _ in outcomes(language, 5_000, seed=1)).most_common()))
