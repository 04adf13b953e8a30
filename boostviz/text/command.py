"""What the `boostviz` command says."""

from boostviz.text import Message

INTERRUPTED = Message("boostviz: interrupted")
NOT_HTML = Message("The export is a web page, so --out must end in .html, which {path} does not.")
OUT_IS_FOLDER = Message("{path} is a folder. Give --out the name of a page.")
OUT_IS_FILE = Message("{path} is a file. With --lessons, give --out the name of a folder.")
HELP_USE = Message("learn from this column; repeatable")
HELP_LEAVE_OUT = Message("do not learn from this column; repeatable")
HELP_MERGE = Message("count this column's similar spellings as one; repeatable")
HELP_KEEP = Message("keep this column's spellings apart; repeatable")
BOTH_FLAGS = Message("{column} is named by both {first} and {second}. Choose one.")
QUESTION = Message("{question} ({flags})")
