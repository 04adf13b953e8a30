from boostviz.ui.frame import show_page
from boostviz.ui.steps.page import step_by_step

show_page("steps", step_by_step, follows_round=True)
