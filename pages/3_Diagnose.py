from boostviz.ui.diagnose.page import diagnose, needs_round
from boostviz.ui.frame import show_page

show_page("diagnose", diagnose, follows_round=needs_round())
