"""What the `boostviz` command says."""

from boostviz.text import Message, Plural

USAGE = Message("""\
usage: boostviz [--room] [Streamlit's flags, such as --server.port 8600]
       boostviz export SOURCE --out run.html   (see: boostviz export --help)
       boostviz export SOURCE --report
       boostviz export --lessons --out site/

Starts the app on this computer alone or, with --room, for everyone on its network.""")
INTERRUPTED = Message("boostviz: interrupted")
UNKNOWN_COMMAND = Message("boostviz: unknown command {name!r}; see boostviz --help")
NO_NETWORK = Message("boostviz: --room needs a network, and this computer is on none")
OTHER_ADDRESSES = Message("If the address below does not work, try another: {addresses}")

# The help of `boostviz export`.
EXPORT_COMMAND = Message("boostviz export")
DESCRIPTION = Message("Write pages that play offline.")
HELP_SOURCE = Message("a file, or one of {names}")
HELP_LESSONS = Message("write the lessons as a site")
HELP_OUT = Message("the page, or the site's folder; with --report, by default report.html")
HELP_REPORT = Message("write a report for a colleague, which holds no individual rows")
HELP_WITH_ROWS = Message("let the report hold individual rows")
HELP_SCORECARD = Message("write a model of stumps as points per column and range")
HELP_ROUND = Message("the round that the page opens on: by default 1, or for a file the last")
READING_FLAGS = Message("reading a file (each is guessed unless given)")
HELP_FILE_FLAGS = {
    "label": Message("the label column's name, or its position from 0"),
    "task": Message("classification or regression: whether the label is classes or a quantity"),
    "test": Message("a file of test rows"),
    "positive": Message("the positive class"),
    "sheet": Message("the sheet's name"),
    "encoding": Message("the text encoding"),
    "separator": Message("the character between columns"),
    "decimal": Message("the decimal mark"),
    "header": Message("true or false: whether the first row names the columns"),
    "day_first": Message("true or false: whether dates put the day before the month"),
}
HELP_USE = Message("learn from this column; repeatable")
HELP_LEAVE_OUT = Message("do not learn from this column; repeatable")
HELP_MERGE = Message("count this column's similar spellings as one; repeatable")
HELP_KEEP = Message("keep this column's spellings apart; repeatable")
HELP_RENAME = Message("give a column, by its name or position, a new name; repeatable")
RUN_FLAGS = Message("the run")
HELP_SETTING = Message("{help} ({allowed})")

# Refusals.
NO_SOURCE = Message("name a file or a built-in dataset, or give --lessons")
UNKNOWN_SOURCE = Message("{source} is neither a file nor a built-in dataset ({names}).")
NO_OUTPUT = Message("say what to write, with --out, --report or --scorecard")
NEEDS_FLAG = Message("{flag} needs {other}")
NOT_TOGETHER = Message("{flag} cannot go with {other}")
NO_SCORECARD = Message("Only stumps on the data's own columns make a scorecard: --depth 1, no PCA.")
NOT_CSV = Message("A scorecard is a table, so --scorecard must end in .csv, which {path} does not.")
OUT_IS_DATA = Message("{flag} would overwrite the data in {path}. Choose another name.")
NOT_HTML = Message("The export is a web page, so --out must end in .html, which {path} does not.")
OUT_IS_FOLDER = Message("{path} is a folder. Give {flag} the name of a file.")
OUT_IS_FILE = Message("{path} is a file. With --lessons, give --out the name of a folder.")
NO_FOLDER = Message("There is no folder {path} to write in.")
NO_EFFECT = Message("{flag} has no effect on {name} with these settings.")
BOTH_FLAGS = Message("{column} is named by both {first} and {second}. Choose one.")
QUESTION = Message("{question} ({flags})")

# Progress and results.
BOOSTING = Message("Boosting {share:.0%}")
SCORING = Message("Scoring {share:.0%}")
DRAWING = Message("Drawing {share:.0%}")
WRITING_REPORT = Message("Writing the report {share:.0%}")
WRITING_LESSONS = Message("Writing lessons {share:.0%}")
WROTE_PAGE = Message("Wrote {path}")
WROTE_SITE = Plural("Wrote {n} file. Open {path}", "Wrote {n} files. Open {path}")
