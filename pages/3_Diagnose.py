from boostviz.ui.diagnose.page import diagnose
from boostviz.ui.frame import show_page

show_page("Diagnose", diagnose, follows_round=True)
