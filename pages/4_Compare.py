from boostviz.ui.compare.page import compare
from boostviz.ui.frame import show_page

show_page("compare", compare)
