"""The whole analysis without workers. Steps are still pickled, as they are for a worker."""

from trackrecord.analyse import analyse
from trackrecord.work.pool import Pool


def analysis_of(corpus, settings, **given):
    with Pool(here=True) as pool:
        return analyse(corpus, settings, pool, **given)


def report_of(corpus, settings, **given):
    return analysis_of(corpus, settings, **given).report
