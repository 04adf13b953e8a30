from boostviz.ui.frame import show_page

show_page("Compare", lambda current: None)
