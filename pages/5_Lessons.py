from boostviz.ui.frame import show_plain_page
from boostviz.ui.lessons import lessons

show_plain_page("lessons", lessons)
