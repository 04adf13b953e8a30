from boostviz.ui.explore import explore
from boostviz.ui.frame import show_page

show_page("Explore", explore)
