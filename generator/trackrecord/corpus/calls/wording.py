"""What a line of a call is, going by its wording: a topic, a date, a person, a rule, a lead-in."""

import re
from enum import Enum
from functools import lru_cache

from trackrecord.corpus.calls.outline import QUOTED
from trackrecord.corpus.cleaning.markup import plain


class Cue(float, Enum):
    """How strongly a list is introduced as topics. Its score is this times √(its entries).

    Four topics announced as such outweigh 200 bare phrases, or 25 after a mere hint.
    """

    AGAINST = 0
    NONE = 1
    HINT = 3
    TOPICS = 8


TEMPLATE = re.compile(r"\{%|\{\{|<\?php|<%")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    r"sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_NOTICE = re.compile(
    rf"\b{_MONTH}[.,]? \d{{1,4}}(?:st|nd|rd|th)?\b|\b\d\d?(?:st|nd|rd|th)? (?:of )?{_MONTH}\b"
    r"|\b20\d\d-\d\d-\d\d\b|\b\d\d?[./]\d\d?[./]20\d\d\b|\b\d\d?:\d\d\b|©|\ball rights reserved"
    r"|^(?:home|menu|skip to (?:main )?content|back to top)(?:$| [|>»·/] )|^\||^https?://\S+$"
    r"|\b(?:tb[ad]|to be (?:announced|confirmed)|coming soon)\b|^new!|\d\)?[ -]pages?\b"
    r"|^(?:(?:senior |area |track |general |program(?:me)? |co-)*chairs?(?:\(s\))?|contact|e-?mail"
    r"|website|organi[sz]ers|deadline|note) ?:|\w@\w+\.\w",
    re.I,
)
_PERSON_OR_PAPER = re.compile(
    r"^(?:Dr|Prof)\b\.? |\bet al\b|\b[A-Z]\. [A-Z]\w+.*\b(?:19|20)\d\d\b|\bdoi\b.{0,5}10\."
    r"|^(?:(?:[A-ZÀ-Þ][\w.'’-]*|van|von|de|der) ){1,3}[A-ZÀ-Þ][\w'’-]+(?:, | ?\(| [–-] )[^:;]{0,60}"
    r"\b(?:Univ(?:ersi\w+|\.)|Institut[eo]?|College|Lab(?:s|oratory)?|Inc|USA|UK)\b"
)
_CLAUSE = re.compile(r"\b(?:that|which|who|whose|where|when|how|what|why|whether|if|as)\b.*|\(.*")
_VERB = re.compile(
    r"\b(?:we|you|your|(?<= )is|are|will|must|should|may|cannot|please|has|have|do(?:es)? not)\b"
    r"|^(?:submit|upload|send|click|download|(?:use|follow|include|provide|be) (?:the|an?|no))\b"
)
_RULE = re.compile(
    r"\b(?:must|should|will be|may (?:be|not)|required|please|you|deadlines?|pages|pdf|authors?"
    r"|referees?|reviewers?|submi(?:t\w*|ssions?)|participants|attendees|accepted)\b"
)
_DESCRIBES = re.compile(
    r"\b(?:(?:this|the) (?:track|area|theme)|covers|topics|studies of"
    r"|(?:invite|welcome|seek|solicit|encourage)s? (?:\w+ )?(?:work|research|papers|submissions)"
    r"|(?:work|research|papers|submissions|contributions) (?:on|about|into))\b"
)
_FORMAT = re.compile(
    r"(?!.* (?:of|for|on|from) )(?:[\w&/-]+,? ){0,4}"
    r"(?:papers?|posters?|demos?|abstracts?|talks?|tutorials?|workshops?"
    r"|panels?|proposals?|submissions?|symposium|consortium)(?: track)?"
    r"|(?:main|research|industr\w+|technical|regular|journal|(?:non-)?archival|proceedings) track"
)
# A heading is about the running of the conference if it has no words but these and the next.
_LOGISTICS_WORDS = frozenset(
    """
    date deadline timeline submission submit submitting guideline instruction committee chair
    organizer organiser sponsor speaker contact call faq conduct template introduction overview
    about venue award proceeding keynote acknowledgement acknowledgment formatting format menu
    criteria example
    """.split()  # noqa: SIM905
)
_NEUTRAL_WORDS = frozenset(
    """
    a an and the of for to us our how on important key paper author information detail process
    policy site double dual multiple period code ready review reviewing general organizing
    organising organization technical program programme steering pc co area track conference
    workshop symposium invited best length type category requirement registration publication
    contribution quick useful final first second style blind selection evaluation local member
    anonymity link navigation news schedule motivation
    """.split()  # noqa: SIM905
)
_TOPICS = r"(?:topics?|areas?(?! (?:co-)?chair)|themes|scope|subjects|fields|tracks)"
_TOPICS_HEADING = re.compile(
    r"(?:(?:the|our|main|list of|conference|workshop|symposium|research|technical|subject|relevant"
    r"|suggested|possible|key|core|thematic|submission|paper|covered|focus|topic|call for papers"
    r"|(?:aims?|goals?|objectives?|background|overview|theme|paper types) and|\S+ 20\d\d"
    rf"|{_TOPICS} and) )*{_TOPICS}"
    r"(?: (?:of interests?|covered|list|and \w+|(?:for|of) (?:the )?\S+(?: \d{4})?))?"
)
_OTHER_LIST = re.compile(
    r"\b(?:(?:types?|kinds?|categories|forms) of (?:\w+ )?(?:papers?|submissions?|contributions?)"
    r"|(?:paper|submission) (?:types|categories)|types(?=:$)|formats|criteria|chairs|committee"
    r"|dates|speakers|(?:example|sample|past|representative) (?:\w+ )?(?:papers|publications)"
    r"|out of scope|outside (?:of )?(?:the|our) scope|not (?:in|within) (?:the )?scope)\b"
)
_cached = lru_cache(maxsize=1 << 14)  # a line is judged again for each list that it is within


@_cached
def unmarked(text: str) -> str:
    text = re.sub(r"(?<!\\)!?\[([^\[\]]*)\]\((?:[^()\s]*|\{\{[^()]*)\)", r"\1", text)
    text = re.sub(r"(?<![\w\\])(\*\*|__|[*_`])(?=\S)(.{1,300}?)(?<=[^\s\\])\1(?!\w)", r"\2", text)
    return plain(re.sub(r"\\([*_`\[\]<>#.:;+){%-])", r"\1", text))


@_cached
def _label(text: str) -> str:
    """The words that name an item, in lower case, without what is said of it after."""
    bold = re.match(r"(\*\*|__)(.+?)\1(?! ?[a-z])", text[:300])
    label = re.split(r": | [–—-] |\. (?=[A-Z])| \(", unmarked(bold[2] if bold else text[:300]))[0]
    return re.sub(r"^\W+|[^\w?]+$", "", label.lower().replace(" & ", " and "))


@_cached
def is_aside(text: str) -> bool:
    """A date, notice, person, cited paper, question or template tag."""
    line = unmarked(text[:300])
    if len(line) > 150:  # a topic with a long description may name a day or a person in it
        line = line.partition(": ")[0]
    found = _NOTICE.search(line) or _PERSON_OR_PAPER.search(line) or TEMPLATE.search(line)
    return bool(found) or _label(text).endswith("?")


@_cached
def is_phrase(text: str) -> bool:
    """Whether a line could name a topic: it begins with a noun phrase, and is no aside."""
    return not (
        text.startswith(QUOTED) or is_aside(text) or _VERB.search(_CLAUSE.sub("", _label(text)))
    )


def describes(text: str) -> bool:
    """Whether prose says what a track is about."""
    return text.startswith(QUOTED) or _DESCRIBES.search(text.lower()) is not None


def is_rule(text: str) -> bool:
    return _RULE.search(text.lower()) is not None and not describes(text)


def is_link(text: str) -> bool:
    return re.fullmatch(r"\[.*\]\(.*\)", text[:500]) is not None


def is_format(text: str) -> bool:
    return _FORMAT.fullmatch(_label(text)) is not None


def is_logistics(text: str, *, or_might_be: bool = False) -> bool:
    """No track is called "Important Dates"; one might be "Registration" or "Review process"."""
    label = _label(text)
    words = {re.sub(r"(?<=[^su])(?<!new)s$", "", word) for word in re.findall(r"[^\W\d]+", label)}
    if re.search(r"\bcall for\b|\bcfp\b|\bcamera.ready\b", label):
        return True
    return (
        bool(words & _LOGISTICS_WORDS or (or_might_be and words))
        and words <= _LOGISTICS_WORDS | _NEUTRAL_WORDS
    )


def announces_topics(text: str) -> bool:
    """Such as "Scope" or "Topics of interest". "Special Topics" is itself a track."""
    return _TOPICS_HEADING.fullmatch(_label(text)) is not None


@_cached
def cue(text: str) -> Cue:
    """What a heading, or the last sentence of a paragraph, says of the list that follows."""
    last = re.split(r"(?<=[a-z)]{2}[.!?]) (?=[A-Z])", unmarked(text[-600:]))[-1].lower()
    leads = last.endswith(":") or re.search(r"\b(?:follow|includ|below|limited to)", last)
    if announces_topics(text):
        return Cue.TOPICS
    is_other = "scope" in last or not re.search(r"\btopics\b|\bareas\b", last)
    if is_other and _OTHER_LIST.search(last) and (leads or len(last) < 40):
        return Cue.AGAINST
    if re.search(rf"\b{_TOPICS}\b|not (?:be )?(?:limited|restricted) to", last):
        return Cue.TOPICS if leads else Cue.HINT
    if re.search(r"\b(?:(?:special|thematic) sessions|abstract categories):?$", last):
        return Cue.HINT
    if re.search(r"\bcall for\b|\bcfp\b|^(?:introduction|overview|about|motivation)\b", last):
        return Cue.NONE
    if is_logistics(last):
        return Cue.AGAINST
    invites = re.search(r"\b(?:invit|welcom|solicit|seek|interest|encourag|cover)", last)
    return Cue.HINT if leads and invites else Cue.NONE
