"""Words that say nothing about what a paper is about, in three degrees.

The lists are about academic English, not about any one field. They are compared by lemma, so
one form of a word stands for all.
"""

GRAMMAR = """
a about above according across after afterwards again against albeit all almost along alongside
already also although always am amid among amongst an and another any anyone anything anywhere are
around as at away be because become been before behind being below beside besides between beyond
both but by can cannot could despite did do does doing done down due during e.g each eg either else
elsewhere enough et al etc even ever every everyone everything except few fewer for former from
further furthermore had has have having he hence her here hereby herein hers him his how however
i i.e ie if ii iii in indeed inside instead into is it its itself iv just last latter least less
let like many may me meanwhile might more moreover most mostly much must my namely neither
nevertheless next no none nonetheless nor not nothing now of off often on once one ones only onto or
other others otherwise our ours ourselves out outside over overall own per perhaps quite rather
regardless same several shall she should since so some someone something sometimes somewhat still
such than that the their theirs them themselves then there thereby therefore therein thereof these
they this those though through throughout thus to together too toward towards under unless unlike
until up upon us versus very via vs was we well were what whatever when whenever where whereas
whereby wherein whether which while whilst who whom whose why will with within without would yet you
your two three four five six seven eight nine ten hundred thousand million billion first second third
"""

FILLER = """
abstract able accomplish achieve additional address advance advancement advantage advantageous
aforementioned aim alleviate allow alternative appear appealing apply appropriate argue arise
article assume attain attempt attract author avail available based believe beneficial benefit best
better boast bring broad call carry certain challenge challenging clear closely come common
comparable compare comparison competitive comprehensive comprise concern conclude conclusion conduct
confirm consider considerable consist consistent contain contribute contribution conventional
correspond corresponding crucial current cutting-edge deal dedicated delve demonstrate denote depend
describe desirable desire despite devise devote different difficult discuss drawback dub ease easy
effective effectiveness efficacy effort elucidate emphasize empirical empirically employ enable
encompass encourage enjoy ensure entire especially essential establish evident examine excel excellent
exceed exceptional exhibit exist existing expect experiment experimental experimentation extend extensive
extent facilitate fail favorable feasibility find finding focus follow foster furthermore garner get
give go good great harness help helpful highlight hinder hope hypothesize idea ignore illustrate
importance important impressive improve improvement in-depth include incorporate indicate inherent
innovative insight inspire insufficient intend interesting introduce investigate investigation
involve issue keep know lack lead leverage lie likely limitation look lot main major make manner
mention merit methodology motivate necessary necessitate need neglect new notable note noteworthy novel
numerous obtain obvious offer ongoing outline outperform outstanding overcome overlook paper
paramount particular pave perform pivotal plenty popular popularity possess possibility possible
powerful preliminary present prevalent previous primary proceed prominent promise promising propose
prove provide publicly purpose put raise range reach recent refer regard related release rely remain
remarkable require respective rest result reveal rigorous satisfactory say see seek seem serve
shed shortcoming show showcase significance significant simple so-called sophisticated sota
state-of-art state-of-the-art straightforward struggle study subsequent substantial succeed success
successful suffer sufficient suggest suitable superior superiority surpass surprising tackle take
tend thank thorough traditional tremendous try turn typical underexplored underlying underscore
undertake unexplored unique unveil usage use useful usefulness usual utilize validate valuable
variety various vast verify viable vital want way well-known wide widespread work yield
http https www github gitlab html pdf url doi arxiv com org edu copyright elsevier springer ieee
wiley acm ltd inc llc reserved
addition applicable fully increasing realize suitability time-consuming
"""

GENERAL = """
ability absolute access account accuracy accurate actual add advanced affect amount analysis analyze
application approach area art aspect assess associate average baseline basic basis begin benchmark
big build capability capable capture case cause change characteristic choose collect combination
combine complete complex component condition consequence construct cover create critical data dataset
define degree derive design detail determine develop development difference difficulty direct
direction discover diverse drive effect efficient element emerge end enhance evaluate example
explicit exploit explore extra face fact factor far field final fix flexible form formulate framework
free full fundamental future gain gap general goal grow hard high hold huge identify impact implement
implementation implication increase individual information initial input integrate interest key kind
large large-scale late level limit limited literature little long low maintain margin mean measure
method mitigate model multiple name nature number observe occur open opportunity order original
output paradigm part perspective performance place play point poor pose potential practical practice
precise prior problem procedure process produce progress property quality raw real real-world receive
reduce reflect relative relevant remove report represent requirement research researcher respect
role run scenario scheme score select series set setting setup short similar single situation size
small solution solve special specific stage standard start state step strategy strength strong
support system systematic tailor target task technique term test time today tool top total treat
true type underlie understand unify value variant vary version view weak whole world year
aware oriented public high-quality
"""

CONTAINERS = """
approach framework method methodology technique task problem scheme strategy paradigm scenario
setting setup solution performance capability ability baseline benchmark dataset research literature
area application aspect procedure accuracy result
"""
"""Nouns that end a phrase without adding to it, as in "machine translation task"."""
