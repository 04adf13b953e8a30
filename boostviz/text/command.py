"""What the `boostviz` command says."""

from boostviz.text import Message

INTERRUPTED = Message("boostviz: interrupted")
NOT_HTML = Message("The export is a web page, so --out must end in .html, which {path} does not.")
OUT_IS_FOLDER = Message("{path} is a folder. Give --out the name of a page.")
OUT_IS_FILE = Message("{path} is a file. With --lessons, give --out the name of a folder.")
