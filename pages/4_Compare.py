from boostviz.ui.compare.page import compare, start_on_last_round
from boostviz.ui.frame import show_page

show_page("Compare", compare, follows_round=start_on_last_round())
