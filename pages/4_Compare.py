from boostviz.ui.compare import compare
from boostviz.ui.frame import show_page

show_page("compare", compare)
