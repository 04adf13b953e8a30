from boostviz.ui.diagnose import diagnose
from boostviz.ui.frame import show_page

show_page("diagnose", diagnose)
