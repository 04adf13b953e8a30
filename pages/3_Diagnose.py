from boostviz.ui.frame import show_page

show_page("Diagnose", lambda current: None)
