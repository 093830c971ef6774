"""Academic English that the topic models leave aside. Concepts make no use of these lists.

They are compared by lemma, so one form of a word stands for all.
"""

FILLER = """
able absence abstract accomplish achieve acm addition additional address advance advancement
advantage advantageous aforementioned aim alleviate allow alternative appealing appear applicable
apply appropriate argue arise article arxiv assume attain attempt attract author avail availability
available based believe beneficial benefit best better boast bring broad call carry certain
challenge challenging clear closely com come common comparable compare comparison competitive
comprehensive comprise concern conclude conclusion conduct confirm consider considerable consist
consistent contain contribute contribution conventional copyright correspond corresponding crucial
current cutting-edge deal dedicated delve demand demonstrate denote depend describe desirable desire
despite detailed devise devote different difficult discuss doi drawback dub ease easy edu effective
effectiveness efficacy effort elsevier elucidate emphasize empirical empirically employ enable
encompass encourage enjoy ensure entire especially essential establish evident examine exceed excel
excellent exceptional exhibit exist existing expect experiment experimental experimentation extend
extensive extent facilitate fail favorable feasibility find finding focus follow foster fully
furthermore garner get github gitlab give go good great growing harness help helpful highlight
hinder hope html http https hypothesize idea ieee ignore illustrate importance important impressive
improve improvement in-depth inc include incorporate increasing indicate inherent innovative insight
inspire insufficient intend interesting introduce investigate investigation involve issue keep know
lack lead leverage lie likely limitation llc look lot ltd main major majority make manner meaningful
mention merit methodology motivate necessary necessitate need neglect new notable note noteworthy
notion novel numerous obtain obvious offer ongoing org outline outperform outstanding overcome
overlook paper paramount particular pave pdf perform pivotal plenty popular popularity possess
possibility possible powerful practitioner preliminary presence present prevalent previous primary
proceed prominent promise promising proper propose prove provide publicly purpose put raise range
reach realize recent refer regard related release rely remain remarkable require researcher reserved
respective rest result reveal rigorous satisfactory say see seek seem serve shed shortcoming show
showcase significance significant simple so-called sophisticated sota springer state-of-art
state-of-the-art straightforward struggle study subsequent substantial succeed success successful
suffer sufficient suggest suitability suitable superior superiority surpass surprising tackle take
tend thank thorough time-consuming traditional tremendous try turn typical underexplored underlying
underscore undertake unexplored unique unveil url usage use useful usefulness usual utilize validate
valuable variety various vast verify viable vital want way well-known wide widespread wiley work www
yield
"""
"""Academic filler, and the remains of addresses and notices: never in a topic or a phrase."""

GENERAL = """
ability absolute access account accuracy accurate actual add advanced affect amount analysis analyze
application approach area art aspect assess associate average aware baseline basic basis begin
benchmark big build capability capable capture case cause change characteristic choose collect
combination combine complete complex component condition consequence construct cover create critical
data dataset define degree derive design detail determine develop development difference difficulty
direct direction discover diverse drive effect efficient element emerge end enhance evaluate example
explicit exploit explore extra face fact factor far field final fix flexible form formulate
framework free full fundamental future gain gap general goal grow hard high high-quality hold huge
identify impact implement implementation implication increase individual information initial input
integrate interest key kind large large-scale late level limit limited literature little long low
maintain margin mean measure method mitigate model multiple name nature number observe occur open
opportunity order oriented original output paradigm part performance perspective place play point
poor pose potential practical practice precise prior problem procedure process produce progress
property public quality raw real real-world receive reduce reflect relative relevant remove report
represent requirement research researcher respect role run scenario scheme score select series set
setting setup short similar single situation size small solution solve special specific stage
standard start state step strategy strength strong support system systematic tailor target task
technique term test time today tool top total treat true type underlie understand unify value
variant vary version view weak whole world year
"""
"""Words that mean little alone, but may be part of a phrase: "large language model"."""

CONTAINERS = """
ability accuracy application approach area aspect baseline benchmark capability dataset framework
literature method methodology paradigm performance problem procedure research result scenario scheme
setting setup solution strategy task technique
"""
"""Nouns that end a phrase without adding to it, as in "machine translation task"."""
