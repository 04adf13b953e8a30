from boostviz.ui.compare.page import compare, start_on_last_round
from boostviz.ui.frame import show_page

start_on_last_round()
show_page("Compare", compare)
